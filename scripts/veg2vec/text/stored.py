"""The files of a tokenised text, `tokens.parquet` and `vocabulary.parquet`, read and written a batch at a time."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from veg2vec.arrays import Int32s, Int64s

ROW_GROUP = 20_000
_DOCUMENTS = pa.schema({"id": pa.string(), "tokens": pa.large_list(pa.int32())})


class TokenBatch(NamedTuple):
    """Documents in a row, of which number `i` is `tokens[offsets[i]:offsets[i + 1]]`."""

    tokens: Int32s
    offsets: Int64s


@dataclass(frozen=True)
class StoredText:
    """As `TokenizedText`, but the tokens stay on disk."""

    folder: Path

    def __len__(self) -> int:
        return int(pq.read_metadata(self.folder / "tokens.parquet").num_rows)

    @cached_property
    def vocabulary(self) -> pa.Table:
        return pq.ParquetFile(self.folder / "vocabulary.parquet").read()

    @cached_property
    def ids(self) -> list[str]:
        return list(pq.ParquetFile(self.folder / "tokens.parquet").read(["id"])["id"].to_pylist())

    @cached_property
    def words(self) -> list[str]:
        return list(self.vocabulary["word"].to_pylist())

    @cached_property
    def counts(self) -> Int64s:
        return np.asarray(self.vocabulary["count"])

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: token for token, word in enumerate(self.words)}

    @cached_property
    def concepts(self) -> Mapping[str, str]:
        named = self.vocabulary.filter(self.vocabulary["concept"].is_valid())
        return dict(zip(named["word"].to_pylist(), named["concept"].to_pylist(), strict=True))

    def token_batches(self) -> Iterator[TokenBatch]:
        with pq.ParquetFile(self.folder / "tokens.parquet") as file:
            for group in range(file.num_row_groups):
                documents = file.read_row_group(group, ["tokens"])["tokens"].combine_chunks()
                yield TokenBatch(np.array(documents.flatten()), np.array(documents.offsets))


def write_text(folder: Path, vocabulary: pa.Table, batches: Iterable[tuple[list[str], TokenBatch]]) -> None:
    """`vocabulary` has each token's `word`, `count` and `concept`, and each batch comes with its ids."""
    pq.write_table(vocabulary, folder / "vocabulary.parquet")
    with pq.ParquetWriter(folder / "tokens.parquet", _DOCUMENTS, use_dictionary=False) as writer:
        for ids, batch in batches:
            documents = pa.LargeListArray.from_arrays(batch.offsets, batch.tokens)
            writer.write_table(pa.table([ids, documents], schema=_DOCUMENTS), ROW_GROUP)


def with_rows(batches: Iterable[TokenBatch]) -> Iterator[tuple[slice, TokenBatch]]:
    """Each batch with the rows that it has in the whole text."""
    first = 0
    for batch in batches:
        last = first + len(batch.offsets) - 1
        yield slice(first, last), batch
        first = last
