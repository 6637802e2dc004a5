"""Documents as one integer array."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress, pairwise
from pathlib import Path
from typing import Self, TypeAlias

import numpy as np
import pyarrow as pa

from veg2vec.arrays import Bools, Int32s, Int64s
from veg2vec.text.stored import ROW_GROUP, StoredText, TokenBatch, with_rows, write_text
from veg2vec.words import MARKERS, SENTENCE_END

FIRST_WORD = len(MARKERS)
DOCUMENTS_PER_BATCH = ROW_GROUP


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
        for batch in self.token_batches():
            counts += np.bincount(batch.tokens, minlength=len(counts))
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

    def token_batches(self) -> Iterator[TokenBatch]:
        for first, last in self.batches():
            offsets = self.offsets[first : last + 1]
            yield TokenBatch(self.tokens[offsets[0] : offsets[-1]], offsets - offsets[0])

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
        vocabulary = {
            "word": self.words,
            "count": self.counts,
            "concept": pa.array(map(self.concepts.get, self.words), pa.string()),
        }
        write_text(folder, pa.table(vocabulary), [(self.ids, TokenBatch(self.tokens, self.offsets))])

    @classmethod
    def load(cls, folder: Path, chosen: Bools | None = None) -> Self:
        """Only the `chosen` documents take memory. They keep the stored vocabulary, unlike those of `select`."""
        stored = StoredText(folder)
        chosen = np.ones(len(stored), np.bool_) if chosen is None else chosen
        if len(chosen) != len(stored):
            raise ValueError(f"{folder} holds {len(stored)} documents, not {len(chosen)}")
        tokens, lengths, size = np.empty(0, np.int32), [np.zeros(0, np.int64)], 0
        for rows, batch in with_rows(stored.token_batches()):
            own, sizes = chosen[rows], np.diff(batch.offsets)
            lengths.append(sizes[own])
            # Growing in place, since joining the batches at the end would need twice the memory.
            tokens.resize(size + sizes[own].sum(), refcheck=False)
            tokens[size:] = batch.tokens if own.all() else batch.tokens[np.repeat(own, sizes)]
            size = len(tokens)
        ids = list(compress(stored.ids, chosen.tolist()))
        return cls(ids, tokens, offsets_of(np.concatenate(lengths)), stored.words, stored.concepts)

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


AnyText: TypeAlias = TokenizedText | StoredText


def offsets_of(lengths: Int32s | Int64s) -> Int64s:
    return np.concatenate([np.zeros(1, np.int64), np.cumsum(lengths, dtype=np.int64)])
