"""BM25 as Lucene and `bm25s` score it, in two fields: stems and concepts."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from veg2vec.arrays import Bools, Float32s, Float64s, Int64s
from veg2vec.search.bags import revalued

_K1 = 1.5
# How much each field discounts long texts. How many names an abstract holds says little about its length.
_LENGTH_WEIGHTS = np.array([0.75, 0.3])


@dataclass(frozen=True)
class Bm25:
    is_concept: Bools
    abstracts: Int64s
    """For each term, how many abstracts have it."""
    corpus_size: int
    mean_lengths: Float64s

    @classmethod
    def fit(cls, batches: Iterable[csr_array], is_concept: Bools) -> Self:
        """Each batch counts the terms of some abstracts."""
        abstracts, size, lengths = np.zeros(len(is_concept), np.int64), 0, np.zeros(len(_LENGTH_WEIGHTS))
        for counts in batches:
            abstracts += np.bincount(counts.indices, minlength=len(abstracts))
            size += counts.shape[0]
            lengths += np.bincount(is_concept[counts.indices], counts.data, len(lengths))
        return cls(is_concept, abstracts, size, lengths / size)

    @cached_property
    def idf(self) -> Float32s:
        return np.log1p((self.corpus_size - self.abstracts + 0.5) / (self.abstracts + 0.5)).astype(np.float32)

    def scores(self, counts: csr_array) -> csr_array:
        """What each term adds to each abstract's score."""
        fields = self.is_concept[counts.indices].astype(np.intp)
        cells = np.repeat(np.arange(counts.shape[0]) * len(_LENGTH_WEIGHTS), np.diff(counts.indptr)) + fields
        lengths, weights = np.bincount(cells, counts.data)[cells], _LENGTH_WEIGHTS[fields]
        damping = _K1 * ((1 - weights) + weights * lengths / self.mean_lengths[fields])
        return revalued(counts, (self.idf[counts.indices] * (counts.data / (damping + counts.data))).astype(np.float32))
