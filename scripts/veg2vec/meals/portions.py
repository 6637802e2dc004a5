"""An amount of a food in grams, through the database's household measures."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

import pandas as pd

from veg2vec.meals.amounts import Amount
from veg2vec.meals.catalogue import Catalogue
from veg2vec.meals.english import FILLERS, GRAMS, MILLILITRES, SIZES, UNITS, USUAL_MILLILITRES, is_content, word_set
from veg2vec.meals.spans import Words
from veg2vec.meals.words import split_words

_ITEMS = ("medium", "fruit", "each", "item", "large", "small")
_PARTS = word_set("slice piece link strip fillet steak chop patty bar clove stalk")
_NOT_ITEMS = UNITS | word_set("nlea unit cubic inch extra recipe")
_SPECIAL = word_set("cherry melted pureed mashed ground packed whipped thin thick snack")
_USUAL_GRAMS = {
    "slice": 28.0,
    "strip": 10.0,
    "pat": 5.0,
    "cube": 8.0,
    "sprig": 1.0,
    "square": 10.0,
    "chunk": 20.0,
}
# An assumed helping stays within both limits, so that it is an ounce of almonds and a cup of rice.
_HELPING_KCAL, _HELPING_GRAMS = 350.0, 400.0
_FALLBACK_KCAL, _FALLBACK_GRAMS = 150.0, 100.0
_MAX_ITEMS, _MAX_COUNT = 60, 1e6
_SMALLEST_HELPING_ITEM = 25.0
_HELPING_COUNTS = {"fluid": (8, 5, 1.5), "ounce": (3, 1)}


class Weight(NamedTuple):
    """`assumed` is true unless both the meal gave the amount and the database weighed it."""

    grams: float
    portion: str
    assumed: bool


class _Measure(NamedTuple):
    label: str
    words: list[str]
    grams: float


class Scales:
    def __init__(self, portions: pd.DataFrame, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._energy = catalogue.foods["energy_kcal"].fillna(0).tolist()
        self._listed: defaultdict[int, list[tuple[str, float]]] = defaultdict(list)
        rows = pd.Index(catalogue.foods["food_id"]).get_indexer(pd.Index(portions["food_id"]))
        for food, *measure in zip(rows.tolist(), portions["measure"].tolist(), portions["grams"].tolist(), strict=True):
            self._listed[food].append(tuple(measure))
        self._measures = cache(self._parse)

    def weigh(self, food: int, amount: Amount, said: Words) -> Weight:
        """`said` are the words of the food's name, which may pick among measures: "chopped", "breast"."""
        said = [*amount.words, *said]
        # A count beyond belief is a year, a price or a weight without its unit.
        if amount.count is None or not amount.count <= (_MAX_COUNT if amount.unit else _MAX_ITEMS):
            one, count = self._helping(food), SIZES.get(amount.size or "", 1.0)
        elif amount.unit is None:
            one, count = self._item(food, amount.size, said), amount.count
        else:
            one, count = self._unit(food, amount.unit, amount.size, said), amount.count
        portion = f"{count:.4g} × {one.portion}"
        if amount.unit in GRAMS:
            portion = f"{count:g} {amount.unit}{'s' * (count != 1)}"
        elif count == 1 and one.portion[0].isdigit():
            portion = one.portion
        return Weight(count * one.grams, portion, one.assumed or amount.is_vague)

    def _unit(self, food: int, unit: str, size: str | None, said: Words) -> Weight:
        if unit in GRAMS:
            return Weight(GRAMS[unit], unit, False)
        if listed := self._choose(food, lambda m: m.words[0] == unit, [*said, size or "medium"]):
            return self._sized(listed, size, assumed=unit not in MILLILITRES and unit not in _PARTS)
        if unit == "glass" and "wine" in self._catalogue.descriptions[food].words:
            return self._helping(food)
        if unit in MILLILITRES or unit in USUAL_MILLILITRES:
            density, borrowed = self._density(food, said)
            millilitres = MILLILITRES.get(unit) or USUAL_MILLILITRES[unit] * SIZES.get(size or "", 1.0)
            label = "fluid ounce" if unit == "fluid" else unit
            return Weight(density * millilitres, label, borrowed or unit not in MILLILITRES)
        if unit in {"slice", "piece", "strip"} and (
            part := self._choose(food, lambda m: m.words[0] in {"slice", "piece"}, said)
        ):
            return self._sized(part, size, assumed=True)
        if unit in _USUAL_GRAMS:
            return Weight(_USUAL_GRAMS[unit] * SIZES.get(size or "", 1.0), unit, True)
        return (self._item(food, size, said) if unit == "piece" else self._helping(food))._replace(assumed=True)

    def _item(self, food: int, size: str | None, said: Words) -> Weight:
        size = "large" if size == "big" else size
        if sized := self._choose(food, lambda m: m.words[0] == size, said):
            return Weight(sized.grams, sized.label, False)
        for relative in (food, *self._relatives(food)):
            if item := self._whole(relative, said):
                return self._sized(item, size, assumed=relative != food or item.words[0] in SIZES)
        if part := self._choose(food, lambda m: m.words[0] in _PARTS, said):
            return self._sized(part, size, assumed=True)
        helping = self._helping(food)
        return helping._replace(grams=helping.grams * SIZES.get(size or "", 1.0))

    def _whole(self, food: int, said: Words) -> _Measure | None:
        """One of the food: by a word of its name, as "almond" is, or by its size."""
        # "A pizza" or "a roast" is seldom eaten whole.
        fitting = [m for m in self._measures(food) if m.grams <= 2 * _HELPING_GRAMS]
        names = set(filter(is_content, said)) - _NOT_ITEMS
        described = self._catalogue.names.intersection(self._catalogue.descriptions[food].words) - {"leaf"}
        for wanted in (names, *({word} for word in _ITEMS), described):
            matches = [m for m in fitting if m.words[0] in wanted]
            if matches:
                return max(matches, key=lambda m: "medium" in m.words or "regular" in m.words)
        return None

    def _helping(self, food: int) -> Weight:
        """What a person takes when the meal gives no amount."""
        kcal_per_gram = self._energy[food] / 100
        measures = self._measures(food)
        if "soup" in self._catalogue.descriptions[food].leading_words and self._energy[food] < _HELPING_KCAL / 2:
            return Weight(self._density(food, ())[0] * MILLILITRES["cup"], "1 × cup", True)
        item = self._whole(food, ())
        preferred = [item] if item and item.grams >= _SMALLEST_HELPING_ITEM else []
        preferred += [m for m in measures if m.words[0] == "serving"] + [
            m for m in measures if m.words[0] == "slice" and m.grams >= _SMALLEST_HELPING_ITEM
        ]
        for measure in (*preferred, *measures):
            for count in _HELPING_COUNTS.get(measure.words[0], (1,)):
                grams = count * measure.grams
                limit = _HELPING_KCAL * (2 if measure in preferred else 1 if count == 1 else 0.6)
                if grams <= _HELPING_GRAMS and grams * kcal_per_gram <= limit:
                    return Weight(grams, f"{count:g} × {measure.label}", True)
        grams = round(min(_FALLBACK_GRAMS, _FALLBACK_KCAL / max(kcal_per_gram, 0.01)))
        return Weight(grams, f"helping of {grams} g", True)

    def _density(self, food: int, said: Words) -> tuple[float, bool]:
        """Grams per millilitre, and whether that had to come from a relative or from water."""
        for relative in (food, *self._relatives(food)):
            if measure := self._choose(relative, lambda m: m.words[0] in MILLILITRES, said):
                return measure.grams / MILLILITRES[measure.words[0]], relative != food
        return 1.0, True

    def _choose(self, food: int, fits: Callable[[_Measure], bool], said: Iterable[str]) -> _Measure | None:
        """Of the measures that fit, the one that shares most with the meal; else the plainest."""
        wanted = set(said) - FILLERS
        return max(
            filter(fits, self._measures(food)),
            key=lambda m: (
                len(wanted.intersection(m.words[1:])),
                len(m.words) == 1 or not {"regular", "whole"}.isdisjoint(m.words),
                _SPECIAL.isdisjoint(m.words),
            ),
            default=None,
        )

    @staticmethod
    def _sized(measure: _Measure, size: str | None, *, assumed: bool) -> Weight:
        if size is None or size in measure.words:
            return Weight(measure.grams, measure.label, assumed)
        return Weight(measure.grams * SIZES[size], f"{size} {measure.label}", True)

    def _relatives(self, food: int) -> list[int]:
        """The nearest rows that have the same name and form: USDA lists kinds of one food together."""
        descriptions = self._catalogue.descriptions
        own = descriptions[food]
        nearby = sorted(range(max(food - 5, 0), min(food + 6, len(descriptions))), key=lambda row: abs(row - food))
        return [
            row
            for row in nearby[1:]
            if descriptions[row].parts[:2] == own.parts[:2]
            and ("cooked" in descriptions[row].words) == ("cooked" in own.words)
        ]

    def _parse(self, food: int) -> list[_Measure]:
        """Leaves out measures of something else, such as "cup dry, yields"."""
        measures = (_Measure(label, split_words(label), grams) for label, grams in self._listed.get(food, ()))
        return [m for m in measures if m.words and not (m.words[0] in MILLILITRES and "yield" in m.words)]
