"""Each item's most and least similar items, from one tile of the similarity matrix at a time."""

from itertools import product

import numpy as np
from numba import njit

from veg2vec.arrays import Float32s, Int32s
from veg2vec.progress import progress

TILE = 512


def extremes(unit_vectors: Float32s, top: int) -> tuple[Int32s, Float32s]:
    """Rows and cosines with the axes (most or least similar, item, rank). Ties go to the earlier row."""
    count = len(unit_vectors)
    shape = (2, count, min(top, count - 1))
    rows, scores = np.zeros(shape, np.int32), np.full(shape, -np.inf, np.float32)
    starts = range(0, count if shape[2] else 0, TILE)
    for first, other in progress(product(starts, starts), "Comparing items", len(starts) ** 2):
        tile = unit_vectors[first : first + TILE] @ unit_vectors[other : other + TILE].T
        _merge_tile(tile, first, other, rows, scores)
    scores[1] *= -1
    return rows, np.clip(scores, -1, 1)


@njit(cache=True)
def _merge_tile(tile: Float32s, first: int, other: int, rows: Int32s, scores: Float32s) -> None:
    for item in range(first, first + len(tile)):
        cosines = tile[item - first]
        for side in range(2):
            sign = np.float32(1 - 2 * side)
            if not _count_above(cosines, sign, scores[side, item, -1]):
                continue
            for column, cosine in enumerate(cosines):
                if sign * cosine > scores[side, item, -1] and other + column != item:
                    _insert(other + column, sign * cosine, rows[side, item], scores[side, item])


@njit(cache=True)
def _count_above(cosines: Float32s, sign: np.float32, bar: np.float32) -> int:
    """Has no branch, so it runs on vector registers and dismisses most tiles quickly."""
    count = 0
    for column in range(len(cosines)):
        count += sign * cosines[column] > bar
    return count


@njit(cache=True)
def _insert(row: int, score: np.float32, rows: Int32s, scores: Float32s) -> None:
    rank = len(rows) - 1
    while rank and scores[rank - 1] < score:
        rows[rank], scores[rank] = rows[rank - 1], scores[rank - 1]
        rank -= 1
    rows[rank], scores[rank] = row, score
