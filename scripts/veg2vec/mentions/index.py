"""Where each concept occurs, and the file `mentions.parquet`."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from veg2vec.arrays import Int32s
from veg2vec.text.stored import TokenBatch, with_rows
from veg2vec.text.tokenized import AnyText
from veg2vec.words import SENTENCE_END

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True)
class Mentions:
    """One entry per abstract, sentence and concept, in that order.

    `rows` are positions in the corpus, and `codes` are positions in `concepts`, which is alphabetical and
    holds only the concepts that occur.
    """

    corpus_size: int
    concepts: list[str]
    rows: Int32s
    sentences: Int32s
    codes: Int32s

    @classmethod
    def find(cls, text: AnyText) -> Self:
        concepts = sorted({concept for word, concept in text.concepts.items() if text.counts[text.index[word]]})
        code_of = {concept: code for code, concept in enumerate(concepts)}
        token_codes = np.array([code_of.get(text.concepts.get(word, ""), -1) for word in text.words], np.int32)

        found = [np.zeros((3, 0), np.int32)]
        found += (_find_in(batch, rows.start, token_codes) for rows, batch in with_rows(text.token_batches()))
        return cls(len(text), concepts, *np.concatenate(found, axis=1))

    @cached_property
    def index(self) -> dict[str, int]:
        return {concept: code for code, concept in enumerate(self.concepts)}

    @cached_property
    def incidence(self) -> "csr_array":
        """Abstracts by concepts, with 1 wherever the abstract names the concept."""
        from scipy.sparse import csr_array  # Slow to import, and a query about one pair does without it.

        entries = np.ones(len(self.rows), bool), (self.rows, self.codes)
        return csr_array(entries, shape=(self.corpus_size, len(self.concepts))).astype(np.float32)

    def save(self, path: Path, ids: pa.ChunkedArray) -> None:
        table = {
            # The ids of all PubMed's mentions exceed the 2 GB that a plain string column holds.
            "id": ids.cast(pa.large_string()).take(self.rows),
            "row": self.rows,
            "sentence": self.sentences,
            "concept": pa.DictionaryArray.from_arrays(self.codes, pa.array(self.concepts, pa.string())),
        }
        pq.write_table(pa.table(table), path)

    @classmethod
    def load(cls, folder: Path) -> Self:
        table = pq.ParquetFile(folder / "mentions.parquet").read(["row", "sentence", "concept"])
        column = table["concept"].combine_chunks()
        stored = column.dictionary.to_pylist()
        concepts = sorted(stored)
        codes = np.searchsorted(concepts, stored).astype(np.int32)[column.indices.to_numpy()]
        corpus_size = pq.read_metadata(folder / "papers.parquet").num_rows
        return cls(corpus_size, concepts, table["row"].to_numpy(), table["sentence"].to_numpy(), codes)


def _find_in(batch: TokenBatch, first_row: int, token_codes: Int32s) -> Int32s:
    """The rows, sentences and codes of one batch's mentions."""
    tokens, offsets = batch
    positions = np.flatnonzero(token_codes[tokens] >= 0)
    rows = np.searchsorted(offsets, positions, side="right") - 1
    ends = np.flatnonzero(tokens == SENTENCE_END)
    sentences = np.searchsorted(ends, positions)
    codes = token_codes[tokens[positions]]
    _, distinct = np.unique(sentences << 32 | codes, return_index=True)
    sentences -= np.searchsorted(ends, offsets[rows])
    return np.array([first_row + rows, sentences, codes], np.int32)[:, distinct]
