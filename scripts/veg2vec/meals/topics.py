"""Kinds of meal. Spinach in a salad is another food than spinach beside a steak."""

import numpy as np
from scipy import sparse
from scipy.special import softmax

from veg2vec.arrays import Float32s

TOPICS = 12
_ITERATIONS = 25


def fit_topics(meals: sparse.csr_array, rng: np.random.Generator) -> Float32s:
    """Fit a mixture of multinomials to a meal-by-word matrix; return word-by-topic log probabilities."""
    shares = rng.dirichlet(np.ones(TOPICS), meals.shape[0])
    for _ in range(_ITERATIONS):
        counts = meals.T @ shares + 0.05
        log_probabilities = np.log(counts / counts.sum(axis=0))
        shares = softmax(meals @ log_probabilities, axis=1)
    return np.asarray(log_probabilities, np.float32)
