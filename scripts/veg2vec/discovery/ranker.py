"""Learns from earlier cutoffs which candidates come to share an abstract."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from veg2vec.arrays import Bools, Float64s, Int64s
from veg2vec.discovery.measures import DEPTHS, ranks_within

MIN_EXAMPLES = 50
"""A ranker needs this many hits, and as many misses."""
# The features overlap heavily, and their weights must carry over to a later and larger literature.
_INVERSE_PENALTY = 0.003


@dataclass(frozen=True)
class Lesson:
    """An earlier cutoff's candidates, and which of them were hits."""

    features: pd.DataFrame
    targets: Int64s
    hits: Bools


def can_learn_from(lessons: Sequence[Lesson]) -> bool:
    hits = sum(int(lesson.hits.sum()) for lesson in lessons)
    return min(hits, sum(len(lesson.hits) for lesson in lessons) - hits) >= MIN_EXAMPLES


class Ranker:
    """Logistic regression on the named features. `lessons` run from the earliest to the latest."""

    def __init__(self, lessons: Sequence[Lesson], names: Iterable[str]) -> None:
        # Importing these takes longer than all the work on a corpus that is too thin for a ranker.
        from scipy.optimize import brentq
        from sklearn.linear_model import LogisticRegression
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import StandardScaler

        self._names = list(names)
        self._model = make_pipeline(StandardScaler(), LogisticRegression(C=_INVERSE_PENALTY, solver="newton-cholesky"))
        self._model.fit(
            np.concatenate([self._matrix(lesson.features) for lesson in lessons]),
            np.concatenate([lesson.hits for lesson in lessons]),
        )
        # A literature's growth slows, so the level is set by the latest lesson, at the ranks that people read.
        latest = lessons[-1]
        scores = self.scores(latest.features)
        top = ranks_within(latest.targets, scores) <= max(DEPTHS)
        rate = (latest.hits[top].sum() + 1) / (top.sum() + 2)
        self._shift: float = brentq(lambda shift: _sigmoid(scores[top] + shift).mean() - rate, -100, 100)

    def scores(self, features: pd.DataFrame) -> Float64s:
        return np.asarray(self._model.decision_function(self._matrix(features)))

    def probabilities(self, features: pd.DataFrame) -> Float64s:
        return _sigmoid(self.scores(features) + self._shift)

    def _matrix(self, features: pd.DataFrame) -> Float64s:
        return features[self._names].to_numpy(np.float64)


def _sigmoid(scores: Float64s) -> Float64s:
    return np.asarray(1 / (1 + np.exp(-scores)))
