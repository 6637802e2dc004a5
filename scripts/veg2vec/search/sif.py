"""Smooth inverse frequency: a text as a weighted mean of its word vectors (Arora, Liang and Ma, 2017)."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from veg2vec.arrays import Float32s
from veg2vec.embeddings import Embeddings, unit_rows
from veg2vec.search.bags import revalued

SMOOTHING = 1e-3


@dataclass(frozen=True)
class Sif:
    unit_vectors: Float32s
    weights: Float32s
    """For each word, its vector's length times a weight that falls as the word gets commoner."""
    common: Float32s
    """The direction that all texts share, which says nothing about any of them."""

    @classmethod
    def plain(cls, embeddings: Embeddings) -> Self:
        """The weighted mean alone, with no common direction."""
        rarity = SMOOTHING / (SMOOTHING + embeddings.counts / embeddings.counts.sum())
        weights = (rarity * np.linalg.norm(embeddings.vectors, axis=1)).astype(np.float32)
        return cls(embeddings.unit_vectors, weights, np.zeros(embeddings.vectors.shape[1], np.float32))

    def without_common(self, means: Float32s) -> Self:
        """Also remove the direction that these embedded texts share."""
        return replace(self, common=np.linalg.eigh(means.T @ means).eigenvectors[:, -1])

    def embed(self, bags: csr_array) -> Float32s:
        """A unit vector per bag of the model's words, or zeros for an empty bag."""
        sums = revalued(bags, bags.data * self.weights[bags.indices]) @ self.unit_vectors
        sums -= np.outer(sums @ self.common, self.common)
        return unit_rows(sums)
