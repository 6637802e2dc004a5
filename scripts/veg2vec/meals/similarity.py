"""Descriptions as TF-IDF vectors, and the search for the best-scoring foods."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from veg2vec.arrays import Float32s, Int64s
from veg2vec.meals.terms import Kind, Place

CANDIDATES = 32
_NEIGHBOURS = 12
_PLACE_WEIGHTS = np.array([2.0, 1.5, 1.0, 0.7, 0.7, 0.5], np.float32)
_BLOCK_CELLS = 1_000_000


def rarity(codes: sparse.csr_array) -> Float32s:
    """Inverse document frequency, from a food-by-term matrix."""
    return np.asarray(np.log((codes.shape[0] + 2) / (codes.sign().sum(axis=0) + 1)), np.float32)


def description_vectors(codes: sparse.csr_array, kind_weights: dict[Kind, float]) -> sparse.csr_array:
    """Unit rows from `description_terms`, in which a description's first words count most."""
    kinds, places = np.divmod(codes.data.astype(np.intp), len(Place))
    by_kind = np.array([kind_weights.get(kind, 0) for kind in Kind], np.float32)
    vectors = codes.copy()
    vectors.data = rarity(codes)[codes.indices] * _PLACE_WEIGHTS[places] * by_kind[kinds - 1]
    vectors.eliminate_zeros()
    return unit_rows(vectors)


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    return sparse.diags_array(1 / np.maximum(np.sqrt(matrix.power(2).sum(axis=1)), 1e-9)) @ matrix


def best_columns(
    scores: Callable[[slice], Float32s], rows: int, columns: int, keep: int = CANDIDATES
) -> tuple[Int64s, Float32s]:
    """Each row's best columns and their scores, in no order, from small blocks of a large matrix."""
    keep, step = min(keep, columns), max(1, _BLOCK_CELLS // columns)
    best, values = np.empty((rows, keep), np.int64), np.empty((rows, keep), np.float32)
    for start in range(0, rows, step):
        block = slice(start, min(start + step, rows))
        dense = scores(block)
        best[block] = np.argpartition(dense, -keep, axis=1)[:, -keep:]
        values[block] = np.take_along_axis(dense, best[block], 1)
    return best, values


def similar_foods(codes: sparse.csr_array) -> sparse.csr_array:
    """Each food's weights on the others with the nearest descriptions; a row sums to at most 1."""
    vectors = description_vectors(codes, {Kind.WORD: 1})
    count, transposed = vectors.shape[0], sparse.csr_array(vectors.T)

    def cosines(block: slice) -> Float32s:
        dense: Float32s = (vectors[block] @ transposed).toarray()
        np.fill_diagonal(dense[:, block], 0)
        return dense

    nearest, weights = best_columns(cosines, count, count, _NEIGHBOURS)
    weights **= 4
    weights /= np.maximum(weights.sum(axis=1, keepdims=True), 1)
    starts = np.arange(count + 1) * nearest.shape[1]
    return sparse.csr_array((weights.ravel(), nearest.ravel(), starts), (count, count))
