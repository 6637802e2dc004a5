"""How good a ranking was, with bootstrap intervals over its targets."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from veg2vec.arrays import Bools, Float64s, Int64s

DEPTHS = (10, 50)
DECILES = 10
RESAMPLES = 2000
CALIBRATION_BINS = 10


@dataclass(frozen=True)
class Tally:
    """A measure as a ratio of two sums, each with one term per target."""

    numerators: Float64s
    denominators: Float64s

    def under(self, weights: Float64s) -> Float64s:
        """The measure for each row of weights on the targets."""
        return ratio(weights @ self.numerators, weights @ self.denominators)


def ratio(numerators: Float64s, denominators: Float64s) -> Float64s:
    """NaN where the denominator is zero."""
    return np.asarray(numerators / np.where(denominators > 0, denominators, np.nan))


def ranks_within(groups: Int64s, scores: Float64s, ties: Float64s | None = None) -> Int64s:
    """Each row's place in its group, from 1 for the highest score. Rows that `ties` leaves tied keep their order."""
    order = np.lexsort((-scores, groups) if ties is None else (ties, -scores, groups))
    ranks = np.empty(len(order), np.int64)
    ranks[order] = np.arange(1, len(order) + 1) - np.searchsorted(groups[order], groups[order])
    return ranks


class Scorer:
    """Scores rankings of one cutoff's candidates. `targets` are numbered below `target_count`."""

    def __init__(self, targets: Int64s, target_count: int, abstracts: Float64s, hits: Bools) -> None:
        self._targets, self._target_count, self._hits = targets, target_count, hits
        self._candidates = self._sum(np.ones(len(hits)))
        self._present = (self._candidates > 0).astype(np.float64)
        self._base_rates = self._sum(hits) / np.maximum(self._candidates, 1)
        # Decile borders cut through equal counts at random, and so favour no method.
        by_popularity = ranks_within(targets, abstracts, np.random.default_rng(0).random(len(hits))) - 1
        self._strata = targets * DECILES + by_popularity * DECILES // self._candidates[targets].astype(np.int64)

    def tally(self, ranks: Int64s) -> dict[str, Tally]:
        """Every measure of one method, from its rank of each candidate within the target."""
        tallies = {}
        for depth in DEPTHS:
            precisions = self._sum(self._hits & (ranks <= depth)) / self._candidates.clip(1, depth)
            tallies[f"precision@{depth}"] = Tally(precisions, self._present)
            tallies[f"lift@{depth}"] = Tally(precisions, self._base_rates)
        return tallies | {"map": self._average_precision(ranks), "matched_lift": self._matched_lift(ranks)}

    def _average_precision(self, ranks: Int64s) -> Tally:
        targets, hit_ranks = self._targets[self._hits], ranks[self._hits]
        precisions = ranks_within(targets, -hit_ranks.astype(np.float64)) / hit_ranks
        hits = self._sum(self._hits)
        averages = np.bincount(targets, precisions, self._target_count) / np.maximum(hits, 1)
        return Tally(averages, (hits > 0).astype(np.float64))

    def _matched_lift(self, ranks: Int64s) -> Tally:
        """Hits in the top tenth of each popularity decile, over those that chance would put there."""
        sizes = np.bincount(self._strata)[self._strata]
        picked = ranks_within(self._strata, -ranks.astype(np.float64)) <= np.ceil(sizes / 10)
        chances = np.bincount(self._strata, self._hits)[self._strata] / sizes
        return Tally(self._sum(self._hits & picked), self._sum(chances * picked))

    def _sum(self, values: Float64s | Bools) -> Float64s:
        return np.bincount(self._targets, values, self._target_count).astype(np.float64)


def resampling_weights(target_count: int) -> Float64s:
    """Row 0 weighs every target once, and each other row is a bootstrap sample of them."""
    samples = np.random.default_rng(0).multinomial(target_count, [1 / target_count] * target_count, RESAMPLES)
    return np.vstack([np.ones(target_count), samples])


def mean_over_cutoffs(tallies: Sequence[Tally], weights: Float64s) -> Float64s:
    """One sample of targets serves all cutoffs, because a target's results at each are correlated."""
    values = np.array([tally.under(weights) for tally in tallies])
    return ratio(np.nansum(values, axis=0), np.isfinite(values).sum(axis=0))


def with_interval(values: Float64s) -> tuple[float, float, float]:
    """The estimate and its 95% interval, from values under `resampling_weights`."""
    samples = values[1:][np.isfinite(values[1:])]
    low, high = np.percentile(samples, [2.5, 97.5]) if len(samples) else (np.nan, np.nan)
    return float(values[0]), float(low), float(high)


def reliability(probabilities: Float64s, hits: Bools) -> pd.DataFrame:
    """Predicted and observed hit rates, in equally wide bins of probability."""
    forecasts = pd.DataFrame({"predicted": probabilities, "observed": hits.astype(float)})
    grouped = forecasts.groupby(_bins(probabilities))
    return grouped.mean().assign(candidates=grouped.size()).reset_index(drop=True)


def calibration_errors(targets: Int64s, probabilities: Float64s, hits: Bools, weights: Float64s) -> Float64s:
    """The expected calibration error over those bins, for each row of weights on the targets."""
    excess = np.zeros((weights.shape[1], CALIBRATION_BINS))
    np.add.at(excess, (targets, _bins(probabilities)), probabilities - hits)
    return ratio(np.abs(weights @ excess).sum(axis=1), weights @ np.bincount(targets, minlength=len(excess)))


def _bins(probabilities: Float64s) -> Int64s:
    return np.minimum(probabilities * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(np.int64)
