"""From typed words to spans with their foods, by any method."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from veg2vec.arrays import Float32s, Int64s
from veg2vec.meals.catalogue import Catalogue
from veg2vec.meals.everyday import Everyday
from veg2vec.meals.exclusions import Exclusion, find_exclusion, foods_without, nearest_name
from veg2vec.meals.idioms import Rewording
from veg2vec.meals.negation import Mention
from veg2vec.meals.sifting import Sifter
from veg2vec.meals.spans import Extent, Method, Span, Words
from veg2vec.meals.spelling import Speller

_BATCH = 200


class Found(NamedTuple):
    """A meal's corrected words, its foods, and the words that look like a food that the database lacks."""

    words: Words
    spans: list[Span]
    unmatched: list[Extent]


class Finder:
    """With `as_eaten`, a plain name means the ordinary, ready-to-eat food, whatever the method learned."""

    def __init__(self, method: Method, catalogue: Catalogue, *, as_eaten: bool) -> None:
        self._method, self._catalogue, self._as_eaten = method, catalogue, as_eaten
        self._rewording = Rewording(catalogue)
        self._speller = Speller(catalogue, method.nicknames)
        self._sifter = Sifter(catalogue, method.nicknames)
        self._everyday = Everyday(catalogue)

    def find(self, meals: Sequence[Words]) -> list[Found]:
        batches = (meals[start : start + _BATCH] for start in range(0, len(meals), _BATCH))
        return [found for batch in batches for found in self._find_batch(batch)]

    def _find_batch(self, typed: Sequence[Words]) -> list[Found]:
        meals = [self._speller.correct(self._rewording.apply(words)) for words in typed]
        sorted_out = [self._sifter.sift(*meal) for meal in zip(meals, self._method.locate(meals), strict=True)]
        extents = [[mention.extent for mention in named] for named, _ in sorted_out]
        rows = zip(*self._method.rank(meals, extents), strict=True) if any(extents) else iter(())
        return [self._found(words, *sifted, rows) for words, sifted in zip(meals, sorted_out, strict=True)]

    def _found(
        self, words: Words, named: list[Mention], unknown: list[Extent], rows: Iterator[tuple[Int64s, Float32s]]
    ) -> Found:
        """A food without something that it usually holds is that kind of it, or a stand-in, or else unmatched."""
        found, earliest = Found(words, [], list(unknown)), 0
        for mention in named:
            exclusion = find_exclusion(words, mention, earliest, self._catalogue)
            span = self._span(words, mention, *next(rows))
            earliest = span.end
            if exclusion is None:
                found.spans.append(span)
            elif foods := foods_without(exclusion, self._catalogue):
                found.spans.append(span if span.foods[0] in foods else self._plainest(exclusion, foods, span.end))
            elif foods := self._everyday.plain_foods(nearest := nearest_name(exclusion)):
                found.spans.append(self._plainest(exclusion._replace(name=nearest), foods, exclusion.extent[1]))
            else:
                found.unmatched.append(exclusion.extent)
        return found

    def _plainest(self, exclusion: Exclusion, foods: list[int], end: int) -> Span:
        chances = softmax([-self._everyday.oddness(food, exclusion.name).damped for food in foods])
        order = np.argsort(-chances, kind="stable")
        return Span(exclusion.extent[0], end, np.array(foods)[order], chances[order])

    def _span(self, words: Words, mention: Mention, foods: Int64s, probabilities: Float32s) -> Span:
        start, end = mention.extent
        if self._as_eaten:
            foods, probabilities = self._everyday.reweigh(_in_spoken_order(words[start:end]), foods, probabilities)
        scores = np.log(probabilities + 1e-12)
        if mention.lacks:
            scores -= [self._everyday.contradiction(food, mention.lacks) for food in foods.tolist()]
        order = np.argsort(-scores, kind="stable")
        chances = np.exp(scores[order] - scores[order[0]])
        return Span(start, end, foods[order], chances / chances.sum())


def _in_spoken_order(name: Words) -> tuple[str, ...]:
    """Coding rules know "juice, orange" as "orange juice"."""
    return (*name[2:], name[0]) if name[1:2] in ([","], ["("]) and len(name) <= 4 else tuple(name)
