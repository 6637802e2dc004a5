"""Counts the candidate phrases: two words in a row, with any connector words between them."""

from dataclasses import dataclass

import numpy as np

from veg2vec.arrays import Bools, Int32s, Int64s
from veg2vec.text.kernels import compiled_when_large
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
    keys, long_stems = _candidate_keys(text.tokens, is_connector)
    keys.sort()
    frequent, counts, distinct = _count_runs(keys, min_count)
    return Candidates(frequent, counts, distinct, long_stems, len(text.words))


@compiled_when_large
def _candidate_keys(tokens: Int32s, is_connector: Bools) -> tuple[Int64s, Int64s]:
    keys = np.empty(len(tokens), np.int64)
    size = 0
    long_stems = {np.int64(-1): np.int64(-1)}  # The entry tells Numba the types.
    long_stems.clear()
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
    return keys[:size], np.array(list(long_stems), np.int64)


@compiled_when_large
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
    return frequent[:size], counts[:size], distinct
