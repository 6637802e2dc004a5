"""From the encoders' per-word scores to spans and foods."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Self

import numpy as np
from scipy.special import softmax

from veg2vec.arrays import Bools, Float32s
from veg2vec.meals.catalogue import Catalogue
from veg2vec.meals.english import is_content
from veg2vec.meals.published.encoders import Encoders
from veg2vec.meals.similarity import best_columns
from veg2vec.meals.spans import (
    Candidates,
    Extent,
    Extents,
    LabelledMeal,
    LoggedMeal,
    Span,
    Words,
    gather_spans,
)
from veg2vec.meals.viterbi import best_path, place_foods
from veg2vec.neural.weights import read_settings

_SHARPNESS = 30.0
_FILLER_COST = 0.15


@dataclass(frozen=True)
class Decoder:
    """A word goes to Other unless its cosine with a food passes `other`; each span costs `opening`."""

    encoders: Encoders
    foods: Float32s
    other: float
    opening: float

    @classmethod
    def load(cls, path: Path, catalogue: Catalogue) -> Self:
        encoders, settings = Encoders.load(path), read_settings(path)
        return cls(encoders, encoders.food_vectors(catalogue), settings["other"], settings["opening"])

    def save(self, path: Path) -> None:
        self.encoders.save(path, other=self.other, opening=self.opening)

    def whole_meal_spans(self, meals: Sequence[Words], foods_per_meal: int) -> list[list[Span]]:
        """Without decoding: a meal's best foods, each with the next best as its alternatives."""
        extents = [[(0, len(words))] for words in meals]
        ranked = gather_spans(extents, self.rank(meals, extents))
        return [
            [
                span._replace(
                    foods=span.foods[turn::foods_per_meal], confidences=span.confidences[turn::foods_per_meal]
                )
                for turn in range(min(foods_per_meal, len(span.foods)))
            ]
            for (span,) in ranked
        ]

    def locate(self, meals: Sequence[Words]) -> Extents:
        vectors = self.encoders.position_vectors(meals)
        return [self._extents(words, positions) for words, positions in zip(meals, vectors, strict=True)]

    def rank(self, meals: Sequence[Words], extents: Extents) -> Candidates:
        """By the mean score of a span's words."""
        means = [
            positions[start:end].mean(axis=0)
            for positions, meal in zip(self.encoders.position_vectors(meals), extents, strict=True)
            for start, end in meal
        ]
        spans = np.array(means, np.float32).reshape(len(means), self.foods.shape[1])
        foods, scores = best_columns(lambda block: spans[block] @ self.foods.T, len(spans), len(self.foods))
        return Candidates(foods, softmax(_SHARPNESS * scores, axis=1))

    def label(self, meals: Sequence[LoggedMeal]) -> list[LabelledMeal]:
        """Decode meals whose foods are known."""
        vectors = self.encoders.position_vectors([meal.words for meal in meals])
        return [
            place_foods(meal, *self._gains(meal.words, positions @ self.foods[meal.foods].T))
            for meal, positions in zip(meals, vectors, strict=True)
        ]

    def _extents(self, words: Words, positions: Float32s) -> list[Extent]:
        scores = positions @ self.foods.T
        gains, _ = self._gains(words, scores[:, np.unique(scores.argmax(axis=1))])
        extents, start = [], 0
        for food, run in groupby(best_path(gains, self.opening).tolist()):
            end = start + len(list(run))
            if food >= 0:
                extents.append((start, end))
            start = end
        return extents

    def _gains(self, words: Words, scores: Float32s) -> tuple[Float32s, Bools]:
        """A filter three words wide lends a food's score to "of" and "and", which only ever link."""
        content = np.array([is_content(word) for word in words], np.bool_)
        return np.where(content[:, None], scores - self.other, -_FILLER_COST).astype(np.float32, order="C"), content
