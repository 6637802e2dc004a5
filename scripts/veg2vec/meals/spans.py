"""Meals with their foods: as logged, as located in the text, and as a method finds them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from veg2vec.arrays import Float32s, Int64s

# Decoding a logged meal takes a state for each subset of its foods.
MAX_LOGGED_FOODS = 12

Words = Sequence[str]
Extent = tuple[int, int]
Extents = Sequence[Sequence[Extent]]
"""For each meal, from left to right, the slices of its words that name a food."""


class LoggedMeal(NamedTuple):
    """A meal's words and its foods, as row numbers of the database, in no order."""

    words: Words
    foods: Sequence[int]


class LabelledMeal(NamedTuple):
    """A meal in which `foods[i]` is named by the words in `extents[i]`."""

    words: Words
    extents: Sequence[Extent]
    foods: Sequence[int]


class Candidates(NamedTuple):
    """One row for each extent of each meal: the foods that it may name, and their probabilities."""

    foods: Int64s
    probabilities: Float32s


class Span(NamedTuple):
    """`words[start:end]` names one of `foods`, which come best first."""

    start: int
    end: int
    foods: Int64s
    confidences: Float32s


class Method(NamedTuple):
    """A way to find where meals name foods, and a way to tell which."""

    name: str
    locate: Callable[[Sequence[Words]], Extents]
    rank: Callable[[Sequence[Words], Extents], Candidates]
    nicknames: frozenset[str] = frozenset()
    """Words that it has learned to be names of foods, beyond the database's."""


def named_words(meals: Sequence[Words], extents: Extents) -> list[Words]:
    """The words of every extent."""
    return [words[start:end] for words, meal in zip(meals, extents, strict=True) for start, end in meal]


def gather_spans(extents: Extents, candidates: Candidates) -> list[list[Span]]:
    """Sort each row of candidates, and deal the rows out to their meals."""
    order = np.argsort(-candidates.probabilities, axis=1, kind="stable")
    rows = zip(*(np.take_along_axis(column, order, 1) for column in candidates), strict=True)
    return [[Span(*extent, *next(rows)) for extent in meal] for meal in extents]
