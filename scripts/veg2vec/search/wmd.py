"""Exact Word Mover's Distance (Kusner et al., 2015), solved only where lower bounds leave it in doubt."""

import os
from bisect import insort
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from veg2vec.arrays import Bools, Float32s, Float64s, Int64s
from veg2vec.search.bags import row_entries
from veg2vec.search.wmd_bounds import raise_bounds

# Otherwise POT imports PyTorch wherever it is installed, which takes seconds.
os.environ.setdefault("POT_BACKEND_DISABLE_PYTORCH", "1")
import ot

# Each pass spends more steps on the bounds of fewer texts.
_STEPS = (1, 8, 64)
# Above the rounding error of float32 sums, so that a bound never overshoots.
_SLACK = 1e-5


class WordMover:
    """Distances to the rows of `bags`, which count words whose vectors are the rows of `unit_vectors`."""

    def __init__(self, bags: csr_array, unit_vectors: Float32s) -> None:
        self._counts = bags
        self._vectors = unit_vectors
        self._has_words = np.diff(bags.indptr) > 0

    @cached_property
    def _lengths(self) -> Float32s:
        return np.asarray(self._counts @ np.ones(len(self._vectors), np.float32))

    def distance(self, bag: csr_array, row: int) -> float:
        """NaN if either text has no known word: it is unscorable, not far away."""
        words, counts = row_entries(self._counts, row)
        if not bag.nnz or not len(words):
            return np.nan
        ours, theirs = (self._vectors[part].astype(np.float64) for part in (bag.indices, words))
        squares = np.square(ours).sum(axis=1)[:, None] + np.square(theirs).sum(axis=1) - 2 * ours @ theirs.T
        costs = np.sqrt(squares.clip(min=0)) * (bag.indices[:, None] != words)
        supply, demand = (part / part.sum(dtype=np.float64) for part in (bag.data, counts))
        plan = ot.emd(supply, demand, costs, numItermax=10**8, center_dual=False, check_marginals=False)
        return float(np.vdot(plan, costs))

    def is_beyond(self, bag: csr_array, row: int, limit: float) -> bool:
        """Whether a cheap bound proves that the distance exceeds `limit`."""
        words, counts = row_entries(self._counts, row)
        costs = self._least_costs(self._vectors[words], bag)
        forth, back = costs.min(axis=0) @ bag.data / bag.data.sum(), costs.min(axis=1) @ counts / counts.sum()
        return bool(max(forth, back) > limit + _SLACK)

    def nearest(self, bag: csr_array, top: int, allowed: Bools | None = None) -> tuple[Int64s, Float64s]:
        """The rows nearest to a one-row bag, in order, and their distances. Ties go to the earlier row."""
        rows = np.flatnonzero(self._has_words if allowed is None else self._has_words & allowed)
        if not bag.nnz:
            return rows[:0], np.zeros(0)
        costs = self._least_costs(self._vectors, bag)
        supply = bag.data / bag.data.sum()
        # No plan is cheaper than moving each word to the nearest word of the question.
        bounds = (self._counts @ costs.min(axis=1))[rows] / self._lengths[rows]
        found = _Nearest(top)
        for steps in _STEPS:
            promising = np.argpartition(bounds, top)[:top] if len(rows) > top else np.arange(len(rows))
            for row in rows[promising[bounds[promising] <= found.limit]].tolist():
                found.add(row, self.distance(bag, row))
            bounds[promising] = np.inf
            in_doubt = np.isfinite(bounds) & (bounds <= found.limit)
            rows, bounds = rows[in_doubt], bounds[in_doubt]
            bags = self._counts
            raise_bounds(bounds, rows, bags.indptr, bags.indices, bags.data, costs, supply, found.limit, steps)
        for position in np.argsort(bounds).tolist():
            if bounds[position] > found.limit:
                break
            found.add(rows[position], self.distance(bag, rows[position]))
        return found.best()

    def _least_costs(self, vectors: Float32s, bag: csr_array) -> Float32s:
        """The distance from each vector to each word of the bag, rounded down."""
        squares: Float32s = vectors @ (-2 * self._vectors[bag.indices].T)
        squares += 2 - _SLACK
        return np.sqrt(squares.clip(min=0, out=squares), out=squares)


class _Nearest:
    """The best rows solved so far. No row whose bound is above `limit` can join them."""

    def __init__(self, top: int) -> None:
        self._top = top
        self._solved: list[tuple[float, int]] = []
        self.limit = np.inf

    def add(self, row: int, distance: float) -> None:
        insort(self._solved, (distance, row))
        del self._solved[self._top :]
        if len(self._solved) == self._top:
            self.limit = self._solved[-1][0] + _SLACK

    def best(self) -> tuple[Int64s, Float64s]:
        rows = np.array([row for _, row in self._solved], np.int64)
        return rows, np.array([distance for distance, _ in self._solved])
