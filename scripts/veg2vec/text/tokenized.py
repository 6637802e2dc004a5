"""Documents as one integer array, and their files `tokens.parquet` and `vocabulary.parquet`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from veg2vec.arrays import Bools, Int32s, Int64s
from veg2vec.words import MARKERS, SENTENCE_END

FIRST_WORD = len(MARKERS)
DOCUMENTS_PER_BATCH = 20_000


@dataclass(frozen=True)
class TokenizedText:
    """Document `i` is `tokens[offsets[i]:offsets[i + 1]]`, and each token is a position in `words`.

    Tokens below `FIRST_WORD` are markers, not words: `SENTENCE_END` closes every sentence, and `PAUSE`
    stands for punctuation that no phrase may cross. `concepts` maps each lexicon name to its concept.
    """

    ids: list[str]
    tokens: Int32s
    offsets: Int64s
    words: list[str]
    concepts: Mapping[str, str]

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def counts(self) -> Int64s:
        counts = np.zeros(len(self.words), np.int64)
        # In batches, because bincount widens its input to 64 bits.
        for first, last in self.batches():
            batch = self.tokens[self.offsets[first] : self.offsets[last]]
            counts += np.bincount(batch, minlength=len(counts))
        return counts

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: token for token, word in enumerate(self.words)}

    def marks(self, words: Iterable[str]) -> Bools:
        """A table, indexed by token, that is true for these words."""
        marked = np.zeros(len(self.words), np.bool_)
        marked[[self.index[word] for word in words if word in self.index]] = True
        return marked

    def batches(self) -> list[tuple[int, int]]:
        """Ranges of documents that are small enough for temporary arrays of their size."""
        return list(pairwise([*range(0, len(self), DOCUMENTS_PER_BATCH), len(self)]))

    def document(self, row: int) -> list[str]:
        """The words of one document, without markers."""
        tokens = self.tokens[self.offsets[row] : self.offsets[row + 1]]
        return [self.words[token] for token in tokens[tokens >= FIRST_WORD].tolist()]

    def select(self, chosen: Bools) -> Self:
        """The chosen documents, in a form that owes nothing to the others."""
        lengths = np.diff(self.offsets)
        return replace(
            self,
            ids=[self.ids[row] for row in np.flatnonzero(chosen)],
            tokens=self.tokens[np.repeat(chosen, lengths)],
            offsets=offsets_of(lengths[chosen]),
        ).renumbered()

    def renumbered(self) -> Self:
        """Drop unused words and order the rest by falling count, then by spelling."""
        used = np.flatnonzero(self.counts[FIRST_WORD:]) + FIRST_WORD
        used = np.array(sorted(used.tolist(), key=self.words.__getitem__), np.int64)
        order = np.concatenate([np.arange(FIRST_WORD), used[np.argsort(-self.counts[used], kind="stable")]])
        new_tokens = np.zeros(len(self.words), np.int32)
        new_tokens[order] = np.arange(len(order))
        words = [self.words[token] for token in order.tolist()]
        concepts = {word: self.concepts[word] for word in words if word in self.concepts}
        return replace(self, tokens=new_tokens[self.tokens], words=words, concepts=concepts)

    def save(self, folder: Path) -> None:
        documents = pa.LargeListArray.from_arrays(self.offsets, self.tokens)
        pq.write_table(
            pa.table({"id": pa.array(self.ids, pa.string()), "tokens": documents}),
            folder / "tokens.parquet",
            row_group_size=DOCUMENTS_PER_BATCH,
            use_dictionary=False,
        )
        vocabulary = {
            "word": self.words,
            "count": self.counts,
            "concept": pa.array(map(self.concepts.get, self.words), pa.string()),
        }
        pq.write_table(pa.table(vocabulary), folder / "vocabulary.parquet")

    @classmethod
    def load(cls, folder: Path) -> Self:
        vocabulary = pq.ParquetFile(folder / "vocabulary.parquet").read()
        named = vocabulary.filter(vocabulary["concept"].is_valid())
        tokens = np.empty(vocabulary["count"].to_numpy().sum(), np.int32)
        ids: list[str] = []
        offsets = [np.zeros(1, np.int64)]
        for batch in pq.ParquetFile(folder / "tokens.parquet").iter_batches(DOCUMENTS_PER_BATCH):
            start = offsets[-1][-1]
            offsets.append(start + np.cumsum(batch["tokens"].value_lengths().to_numpy()))
            tokens[start : offsets[-1][-1]] = batch["tokens"].flatten().to_numpy()
            ids += batch["id"].to_pylist()
        concepts = dict(zip(named["word"].to_pylist(), named["concept"].to_pylist(), strict=True))
        return cls(ids, tokens, np.concatenate(offsets), vocabulary["word"].to_pylist(), concepts)

    @classmethod
    def from_words(cls, documents: Iterable[Sequence[str]], concepts: Mapping[str, str] | None = None) -> Self:
        """Wrap text that is already split, taking each document as one sentence."""
        index = {marker: token for token, marker in enumerate(MARKERS)}
        rows = [[*(index.setdefault(word, len(index)) for word in row), SENTENCE_END] for row in documents]
        return cls(
            ids=[str(row) for row in range(len(rows))],
            tokens=np.array([token for row in rows for token in row], np.int32),
            offsets=offsets_of(np.array([len(row) for row in rows], np.int64)),
            words=list(index),
            concepts=concepts or {},
        ).renumbered()


def offsets_of(lengths: Int32s | Int64s) -> Int64s:
    return np.concatenate([np.zeros(1, np.int64), np.cumsum(lengths, dtype=np.int64)])
