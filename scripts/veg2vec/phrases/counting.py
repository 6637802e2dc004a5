"""Counts the candidate phrases: two words in a row, with any connector words between them."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numba import njit

from veg2vec.arrays import Bools, Int32s, Int64s
from veg2vec.scratch import ScratchArray, piece_count
from veg2vec.text.tokenized import FIRST_WORD, TokenizedText

_TOKEN_BITS = 32
_TOKEN_MASK = (1 << _TOKEN_BITS) - 1


@dataclass(frozen=True)
class Candidates:
    """Each key packs a stem and a last word. A stem is a token, or a longer stem and a connector."""

    keys: Int64s
    counts: Int64s
    distinct: int
    """How many candidates there were, including those too rare to list."""
    long_stems: Int64s
    """The key of stem `vocabulary_size + i`."""
    vocabulary_size: int

    def first_words(self) -> Int64s:
        stems = self.keys >> _TOKEN_BITS
        while (is_long := stems >= self.vocabulary_size).any():
            stems[is_long] = self.long_stems[stems[is_long] - self.vocabulary_size] >> _TOKEN_BITS
        return stems

    def last_words(self) -> Int64s:
        return self.keys & _TOKEN_MASK

    def tokens(self, key: int) -> list[int]:
        backwards = [key & _TOKEN_MASK]
        while (stem := key >> _TOKEN_BITS) >= self.vocabulary_size:
            key = int(self.long_stems[stem - self.vocabulary_size])
            backwards.append(key & _TOKEN_MASK)
        return [stem, *reversed(backwards)]


def count_candidates(text: TokenizedText, is_connector: Bools, min_count: int) -> Candidates:
    """Keys wait on disk in piles that can each be sorted in memory, with equal keys in the same pile."""
    piles = [ScratchArray(np.int64) for _ in range(piece_count(len(text.store)))]
    long_stems = _no_stems()
    for batch in text.token_batches():
        keys, bounds = _deal(_candidate_keys(batch.tokens, is_connector, long_stems), len(piles))
        for pile, (start, stop) in zip(piles, pairwise(bounds), strict=True):
            pile.append(keys[start:stop])
    frequent, counts, distinct = zip(*(_count_pile(pile, min_count) for pile in piles), strict=True)
    stems = _in_order(long_stems)
    return Candidates(np.concatenate(frequent), np.concatenate(counts), sum(distinct), stems, len(text.words))


def _count_pile(pile: ScratchArray, min_count: int) -> tuple[Int64s, Int64s, int]:
    keys = pile[:]
    keys.sort()
    return _count_runs(keys, min_count)


# Compiled code makes and reads the stems, because Numba cannot cache what Python does to a typed dictionary.
@njit(cache=True)
def _no_stems() -> dict[np.int64, np.int64]:
    stems = {np.int64(-1): np.int64(-1)}  # The entry tells Numba the types.
    stems.clear()
    return stems


@njit(cache=True)
def _in_order(stems: dict[np.int64, np.int64]) -> Int64s:
    return np.array(list(stems), np.int64)


@njit(cache=True, nogil=True)
def _candidate_keys(tokens: Int32s, is_connector: Bools, long_stems: dict[np.int64, np.int64]) -> Int64s:
    keys = np.empty(len(tokens), np.int64)
    size = 0
    stem = np.int64(-1)
    for token in tokens:
        key = stem << _TOKEN_BITS | np.int64(token)
        if token < FIRST_WORD:
            stem = np.int64(-1)
        elif not is_connector[token]:
            if stem >= 0:
                keys[size] = key
                size += 1
            stem = np.int64(token)
        elif stem >= 0:
            stem = long_stems.setdefault(key, np.int64(len(is_connector) + len(long_stems)))
    return keys[:size]


@njit(cache=True, nogil=True)
def _deal(keys: Int64s, piles: int) -> tuple[Int64s, Int64s]:
    """The keys in the order of their piles, and where each pile starts."""
    if piles == 1:
        return keys, np.array([0, len(keys)])
    places = ((keys >> _TOKEN_BITS) + (keys & _TOKEN_MASK)) % piles
    bounds = np.zeros(piles + 1, np.int64)
    bounds[1:] = np.cumsum(np.bincount(places, minlength=piles))
    dealt, free = np.empty_like(keys), bounds.copy()
    for position, pile in enumerate(places):
        dealt[free[pile]] = keys[position]
        free[pile] += 1
    return dealt, bounds


@njit(cache=True, nogil=True)
def _count_runs(keys: Int64s, min_count: int) -> tuple[Int64s, Int64s, int]:
    """As `np.unique` on sorted keys, without the memory for the many rare ones."""
    frequent = np.empty(len(keys) // min_count, np.int64)
    counts = np.empty_like(frequent)
    size = distinct = start = 0
    for end in range(1, len(keys) + 1):
        if end == len(keys) or keys[end] != keys[start]:
            if end - start >= min_count:
                frequent[size], counts[size] = keys[start], end - start
                size += 1
            distinct += 1
            start = end
    return frequent[:size].copy(), counts[:size].copy(), distinct
