"""The household measures that a database has weighed for each food."""

from collections import defaultdict
from collections.abc import Container
from functools import cache
from typing import NamedTuple

import pandas as pd

from veg2vec.meals.catalogue import Catalogue
from veg2vec.meals.english import FILLERS, MILLILITRES, UNITS, is_content, word_set
from veg2vec.meals.spans import Words
from veg2vec.meals.words import split_words

_ITEM_WORDS = ("medium", "fruit", "melon", "each", "item", "large", "small")
_NOT_ITEMS = UNITS | word_set("nlea unit cubic inch extra recipe leaf")
_USUAL = word_set("regular medium whole")
_SPECIAL = word_set("cherry melted pureed mashed ground packed whipped thin thick snack")
# "A pizza" or "a roast" is seldom eaten whole, whereas "half a pizza" means what it says.
_HEAVIEST_ITEM = 800.0
# A "watermelon ball" is no watermelon.
_BITS = word_set("ball hole mini pod crust yield")
_RELATIVE_ROWS = 5
_DRY_DENSITY = 0.3


class Measure(NamedTuple):
    label: str
    words: list[str]
    grams: float

    @property
    def unit(self) -> str:
        return self.words[0]


class Weight(NamedTuple):
    """`assumed` is true unless both the meal gave the amount and the database weighed it."""

    grams: float
    portion: str
    assumed: bool


class Measures:
    def __init__(self, portions: pd.DataFrame, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._labels, self._grams = portions["measure"].tolist(), portions["grams"].tolist()
        self._rows: defaultdict[int, list[int]] = defaultdict(list)
        foods = pd.Index(catalogue.foods["food_id"]).get_indexer(pd.Index(portions["food_id"]))
        for row, food in enumerate(foods.tolist()):
            self._rows[food].append(row)
        self.of, self.relatives = cache(self._parse), cache(self._find_relatives)

    def choose(self, food: int, units: Container[str | None], said: Words) -> Measure | None:
        """Of the measures in these units, the one that shares most with the meal; else the plainest."""
        measures = [measure for measure in self.of(food) if measure.words[0] in units]
        if len(measures) < 2:
            return next(iter(measures), None)
        wanted = set(said) - FILLERS

        def fit(measure: Measure) -> tuple[int, bool, bool]:
            details = measure.words[1:]
            is_usual = not details or not _USUAL.isdisjoint(details)
            return len(wanted.intersection(details)), is_usual, _SPECIAL.isdisjoint(details)

        return max(measures, key=fit)

    def item(self, food: int, said: Words, *, is_shared: bool = False) -> Measure | None:
        """One of the food: by a word of its name, as "almond" is, or by its size."""
        named = set(filter(is_content, said)) - _NOT_ITEMS
        described = self._catalogue.names.intersection(self._catalogue.descriptions[food].words) - _NOT_ITEMS
        found = (self.choose(food, units, ()) for units in (named, *zip(_ITEM_WORDS), described))
        whole = (measure for measure in found if measure and _BITS.isdisjoint(set(measure.words[1:2]) - set(said)))
        return next((measure for measure in whole if is_shared or measure.grams <= _HEAVIEST_ITEM), None)

    def density(self, food: int, said: Words) -> tuple[float, bool]:
        """Grams per millilitre, and whether that had to come from a relative or be guessed."""
        for relative in (food, *self.relatives(food)):
            if measure := self.choose(relative, MILLILITRES, said):
                return measure.grams / MILLILITRES[measure.unit], relative != food
        return _DRY_DENSITY if "dry" in self._catalogue.descriptions[food].parts[-1] else 1.0, True

    def _find_relatives(self, food: int) -> list[int]:
        """The nearest rows that have the same name and form: USDA lists the kinds of a food together."""
        descriptions = self._catalogue.descriptions

        def kind(row: int) -> tuple[list[list[str]], bool]:
            return descriptions[row].parts[:2], "cooked" in descriptions[row].words

        nearby = (food + sign * step for step in range(1, _RELATIVE_ROWS + 1) for sign in (-1, 1))
        return [row for row in nearby if 0 <= row < len(descriptions) and kind(row) == kind(food)]

    def _parse(self, food: int) -> list[Measure]:
        """Leaves out measures of something else, such as "cup dry, yields"."""
        labelled = ((self._labels[row], self._grams[row]) for row in self._rows.get(food, ()))
        measures = (Measure(label, split_words(label), grams) for label, grams in labelled)
        return [m for m in measures if m.words and not (m.unit in MILLILITRES and "yield" in m.words)]
