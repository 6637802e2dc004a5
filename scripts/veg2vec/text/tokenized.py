"""Documents as one integer array, which moves to disk once it outgrows memory."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, pairwise, starmap
from pathlib import Path
from typing import Self, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from veg2vec.arrays import Bools, Int32s, Int64s
from veg2vec.scratch import ScratchArray, gather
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
    store: Int32s | ScratchArray
    offsets: Int64s
    words: list[str]
    concepts: Mapping[str, str]

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def tokens(self) -> Int32s:
        """All of them at once. Whatever may meet a whole corpus reads `token_batches`."""
        return self.store[:]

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

    def batch(self, first: int, last: int) -> TokenBatch:
        offsets = self.offsets[first : last + 1]
        return TokenBatch(self.store[offsets[0] : offsets[-1]], offsets - offsets[0])

    def batches(self) -> list[tuple[int, int]]:
        """Ranges of documents that are small enough for temporary arrays of their size."""
        return list(pairwise([*range(0, len(self), DOCUMENTS_PER_BATCH), len(self)]))

    def token_batches(self) -> Iterator[TokenBatch]:
        return starmap(self.batch, self.batches())

    def document(self, row: int) -> list[str]:
        """The words of one document, without markers."""
        tokens = self.batch(row, row + 1).tokens
        return [self.words[token] for token in tokens[tokens >= FIRST_WORD].tolist()]

    def rewritten(self, batches: Iterable[TokenBatch], words: list[str]) -> Self:
        """The same documents, with other tokens."""
        return self.from_batches(self.ids, batches, words, self.concepts)

    def renumbered(self) -> Self:
        """Drop unused words and order the rest, so that the tokens owe nothing to any other text."""
        order = vocabulary_order(pa.array(self.words, pa.large_string()), self.counts)
        new_tokens = np.zeros(len(self.words), np.int32)
        new_tokens[order] = np.arange(len(order))
        words = [self.words[token] for token in order.tolist()]
        concepts = {word: self.concepts[word] for word in words if word in self.concepts}
        batches = (TokenBatch(new_tokens[tokens], offsets) for tokens, offsets in self.token_batches())
        return self.from_batches(self.ids, batches, words, concepts)

    def save(self, folder: Path) -> None:
        vocabulary = {
            "word": self.words,
            "count": self.counts,
            "concept": pa.array(map(self.concepts.get, self.words), pa.string()),
        }
        write_text(folder, pa.table(vocabulary), with_ids(self))

    @classmethod
    def load(cls, folder: Path) -> Self:
        stored = StoredText(folder)
        return cls.from_batches(stored.ids, stored.token_batches(), stored.words, stored.concepts)

    @classmethod
    def from_batches(
        cls, ids: list[str], batches: Iterable[TokenBatch], words: list[str], concepts: Mapping[str, str]
    ) -> Self:
        lengths = [np.zeros(0, np.int64)]

        def parts() -> Iterator[Int32s]:
            for batch in batches:
                lengths.append(np.diff(batch.offsets))
                yield batch.tokens

        store = gather(parts(), np.int32)
        return cls(ids, store, offsets_of(np.concatenate(lengths)), words, concepts)

    @classmethod
    def from_words(cls, documents: Iterable[Sequence[str]], concepts: Mapping[str, str] | None = None) -> Self:
        """Wrap text that is already split, taking each document as one sentence."""
        index = {marker: token for token, marker in enumerate(MARKERS)}
        rows = [[*(index.setdefault(word, len(index)) for word in row), SENTENCE_END] for row in documents]
        return cls(
            ids=[str(row) for row in range(len(rows))],
            store=np.array([token for row in rows for token in row], np.int32),
            offsets=offsets_of(np.array([len(row) for row in rows], np.int64)),
            words=list(index),
            concepts=concepts or {},
        ).renumbered()


AnyText: TypeAlias = TokenizedText | StoredText


def select(text: AnyText, chosen: Bools) -> TokenizedText:
    """The chosen documents, in a form that owes nothing to the others."""
    if len(chosen) != len(text):
        raise ValueError(f"the text holds {len(text)} documents, not {len(chosen)}")

    def batches() -> Iterator[TokenBatch]:
        for rows, batch in with_rows(text.token_batches()):
            own, lengths = chosen[rows], np.diff(batch.offsets)
            yield TokenBatch(batch.tokens[np.repeat(own, lengths)], offsets_of(lengths[own]))

    ids = list(compress(text.ids, chosen.tolist()))
    return TokenizedText.from_batches(ids, batches(), text.words, text.concepts).renumbered()


def with_ids(text: AnyText) -> Iterator[tuple[list[str], TokenBatch]]:
    return ((text.ids[rows], batch) for rows, batch in with_rows(text.token_batches()))


def vocabulary_order(words: pa.Array, counts: Int64s) -> Int64s:
    """The markers, and then the words that occur, by falling count and by spelling."""
    used = np.flatnonzero(counts[FIRST_WORD:]) + FIRST_WORD
    table = pa.table({"count": counts[used], "word": words.take(used)})
    order = pc.sort_indices(table, [("count", "descending"), ("word", "ascending")])
    return np.concatenate([np.arange(FIRST_WORD), used[np.asarray(order)]])


def offsets_of(lengths: Int32s | Int64s) -> Int64s:
    return np.concatenate([np.zeros(1, np.int64), np.cumsum(lengths, dtype=np.int64)])
