"""Latent semantic analysis: the main ways in which terms go together across abstracts."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from veg2vec.arrays import Float32s, Int64s
from veg2vec.embeddings import unit_rows

TOPICS = 256
_SAMPLE = 20_000


@dataclass(frozen=True)
class Topics:
    terms: Int64s
    """The terms that have loadings, which are those that the sampled abstracts use."""
    loadings: Float32s

    @classmethod
    def fit(cls, tfidf: csr_array) -> Self:
        from sklearn.utils.extmath import randomized_svd  # Slow to import, and queries do without it.

        sample = tfidf[np.random.default_rng(0).permutation(tfidf.shape[0])[:_SAMPLE]]
        least = 1 if sample.shape[0] == tfidf.shape[0] else 2
        terms = np.flatnonzero(np.bincount(sample.indices, minlength=tfidf.shape[1]) >= least)
        count = min(TOPICS, sample.shape[0], len(terms))
        _, _, topics = randomized_svd(sample[:, terms], count, n_iter=3, random_state=0)
        return cls(terms, np.ascontiguousarray(topics.T, np.float32))

    def embed(self, tfidf: csr_array) -> Float32s:
        return unit_rows(tfidf[:, self.terms] @ self.loadings)
