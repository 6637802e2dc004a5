"""From word counts and word vectors to one vector per item."""

import numpy as np
from scipy import sparse

from veg2vec.arrays import Float32s, Float64s

# The value that Arora, Liang and Ma (2017) recommend.
SIF_SMOOTHING = 1e-3


def mean_vectors(counts: sparse.csr_array, word_vectors: Float32s) -> Float32s:
    return np.asarray(counts @ word_vectors / counts.sum(axis=1)[:, None], np.float32)


def sif_vectors(counts: sparse.csr_array, word_vectors: Float32s, frequencies: Float64s) -> Float32s:
    """Common words weigh less, and the direction that all items share is removed."""
    weights = SIF_SMOOTHING / (SIF_SMOOTHING + frequencies)
    vectors = mean_vectors(counts, (word_vectors * weights[:, None]).astype(np.float32)).astype(np.float64)
    energies, directions = np.linalg.eigh(vectors.T @ vectors)
    # If all items lie on one line, removing it would leave only rounding error.
    if energies[:-1].sum() > 1e-9 * energies[-1]:
        vectors -= np.outer(vectors @ directions[:, -1], directions[:, -1])
    return vectors.astype(np.float32)
