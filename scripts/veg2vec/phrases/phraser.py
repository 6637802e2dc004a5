"""Learned phrases, and their file `phrases.parquet`."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from veg2vec.text.joining import Joiner
from veg2vec.text.stored import StoredText, TokenBatch
from veg2vec.text.tokenized import TokenizedText

SCHEMA = pa.schema(
    {
        "phrase": pa.string(),
        "parts": pa.list_(pa.string()),
        "pass": pa.int32(),
        "count": pa.int64(),
        "score": pa.float64(),
    }
)


@dataclass(frozen=True)
class Phraser:
    """`parts` keeps the tokens that each phrase joins, so no phrase is ever split again to recover them."""

    table: pa.Table

    @cached_property
    def _passes(self) -> list[Joiner]:
        numbers = sorted(pc.unique(self.table["pass"]).to_pylist())
        passes = (self.table.filter(pc.equal(self.table["pass"], number)) for number in numbers)
        return [Joiner(zip(found["parts"].to_pylist(), found["phrase"].to_pylist(), strict=True)) for found in passes]

    def apply(self, text: TokenizedText) -> TokenizedText:
        for joiner in self._passes:
            text = joiner.join(text)
        return text

    def stream(self, text: StoredText) -> tuple[list[str], Iterator[TokenBatch]]:
        """The words and the batches that `apply` would give."""
        index, batches = text.index, text.token_batches()
        for joiner in self._passes:
            trie = joiner.trie(index)
            index, batches = trie.index, map(trie.join, batches)
        return list(index), batches

    def save(self, path: Path) -> None:
        pq.write_table(self.table, path)

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(pq.ParquetFile(path).read())
