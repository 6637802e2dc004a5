"""An amount of a food in grams, through the database's measures or, failing them, a marked assumption."""

import math
from functools import cache
from typing import NamedTuple

import pandas as pd

from veg2vec.meals.amounts import Amount
from veg2vec.meals.catalogue import Catalogue
from veg2vec.meals.english import (
    BIT_GRAMS,
    GRAMS,
    MILLILITRES,
    SIZES,
    USUAL_GRAMS,
    USUAL_HELPINGS,
    USUAL_MILLILITRES,
    word_set,
)
from veg2vec.meals.measures import Measure, Measures
from veg2vec.meals.spans import Words
from veg2vec.meals.words import locate_words

_PARTS = word_set("slice piece link strip fillet steak chop patty bar clove stalk")
_CUT_THICK = word_set("cake cheesecake pie pizza")
_READY_UNITS = ("serving", "slice", "inch")
_POURED = word_set("soup beverage coffee tea milk juice water beer drink cola smoothy")
# A count beyond belief is a year, a price or a weight without its unit.
_MAX_ITEMS, _MAX_COUNT = 100, 1e6
_MANY, _MAX_COUNTED_GRAMS = 20, 3000.0
# An assumed helping stays within both limits, so that it is an ounce of almonds and a cup of rice.
_HELPING_KCAL, _HELPING_GRAMS = 350.0, 400.0
_FALLBACK_KCAL, _FALLBACK_GRAMS = 200.0, 100.0
_SMALLEST_HELPING_ITEM = 25.0
_SEVERAL_KCAL, _SEVERAL_GRAMS = 150.0, 85.0
_CHOCOLATE_KCAL_PER_GRAM = 4.5
# More than this many of a food that is weighed only by the cup are pieces of it, as six dumplings are.
_MOST_HELPINGS, _PIECE_GRAMS = 3, 30.0
_ROUNDING_SLACK = 0.2
_HELPING_SPREAD = 1.6
_KIND_HELPINGS = {"bacon": 24.0, "espresso": 60.0, "beer": 355.0, "carbonated": 355.0}
_HELPING_COUNTS = {"fluid": (8, 5, 1.5), "ounce": (3, 1), "inch": (6,)}


class Weight(NamedTuple):
    """`assumed` is true unless both the meal gave the amount and the database weighed it."""

    grams: float
    portion: str
    assumed: bool


class Scales:
    def __init__(self, portions: pd.DataFrame, catalogue: Catalogue) -> None:
        self._descriptions = catalogue.descriptions
        self._kcal_per_gram = (catalogue.foods["energy_kcal"].fillna(0) / 100).tolist()
        self._measures = Measures(portions, catalogue)
        self._helping = cache(self._find_helping)

    def weigh(self, food: int, amount: Amount, name: Words, *, is_plural: bool = False) -> Weight:
        """The words of the food's name may pick among its measures: "chopped", "breast"."""
        said, count = [*amount.words, *name], amount.count
        if count is None or not count <= (_MAX_COUNT if amount.unit else _MAX_ITEMS):
            one, count = self._helping(food), SIZES.get(amount.size or "", 1.0)
            count *= self._several(food, one, is_plural=is_plural)
        elif amount.unit in GRAMS:
            label = f"{count:g} {amount.unit}{'s' * (count != 1)}"
            return Weight(count * GRAMS[amount.unit], label, amount.is_vague)
        elif amount.unit:
            one = self._unit(food, amount.unit, amount.size, said)
        else:
            one = self._item(food, amount.size, said, is_shared=count < 1)
            if count > _MANY and count * one.grams > _MAX_COUNTED_GRAMS:
                one, count = self._helping(food), 1.0
            elif count > _MOST_HELPINGS and one.portion.startswith("1 × cup") and not self._is_poured(food):
                one = Weight(_PIECE_GRAMS, "piece", True)
        counted, times, measure = one.portion.rpartition(" × ")
        label = f"{count * (float(counted) if times else 1):.4g} × {measure}"
        return Weight(count * one.grams, label, one.assumed or amount.is_vague)

    def _unit(self, food: int, unit: str, size: str | None, said: Words) -> Weight:
        if listed := self._measures.choose(food, {unit}, said):
            return _sized(listed, size, assumed=unit not in {*MILLILITRES, *_PARTS, *BIT_GRAMS})
        if unit in BIT_GRAMS:
            is_the_food = unit in self._descriptions[food].words
            bit = Measure(unit, [unit], BIT_GRAMS[unit])
            return self._item(food, size, said) if is_the_food else _sized(bit, size, assumed=True)
        if unit == "glass" and "wine" in self._descriptions[food].words:
            return self._helping(food)
        if unit in MILLILITRES or unit in USUAL_MILLILITRES:
            density, borrowed = self._measures.density(food, said)
            millilitres = MILLILITRES.get(unit) or USUAL_MILLILITRES[unit] * SIZES.get(size or "", 1.0)
            label = "fluid ounce" if unit == "fluid" else unit
            return Weight(density * millilitres, label, borrowed or unit not in MILLILITRES)
        if unit in _PARTS and (part := self._measures.choose(food, {"slice", "piece"}, said)):
            return _sized(part, size, assumed=True)
        unit = "piece" if unit == "square" and self._kcal_per_gram[food] < _CHOCOLATE_KCAL_PER_GRAM else unit
        if unit in USUAL_GRAMS and _CUT_THICK.isdisjoint(self._descriptions[food].parts[0]):
            return _sized(Measure(unit, [unit], USUAL_GRAMS[unit]), size, assumed=True)
        return (self._item(food, size, said) if unit == "piece" else self._helping(food))._replace(assumed=True)

    def _item(self, food: int, size: str | None, said: Words, *, is_shared: bool = False) -> Weight:
        size = "large" if size == "big" else size
        if sized := self._measures.choose(food, {size}, said):
            return Weight(sized.grams, sized.label, False)
        for relative in (food, *self._measures.relatives(food)):
            if item := self._measures.item(relative, said, is_shared=is_shared):
                return _sized(item, size, assumed=relative != food or item.unit in SIZES)
        if part := self._measures.choose(food, _PARTS, said):
            return _sized(part, size, assumed=True)
        if word := next((word for word in (*filter(_PARTS.__contains__, said), said[-1]) if word in USUAL_GRAMS), None):
            return _sized(Measure(word, [word], USUAL_GRAMS[word]), size, assumed=True)
        helping = self._helping(food)
        return helping._replace(grams=helping.grams * SIZES.get(size or "", 1.0))

    def _find_helping(self, food: int) -> Weight:
        """What a person takes when the meal gives no amount."""
        if customary := self._usual_helping(food):
            return customary
        kcal_per_gram, measures = self._kcal_per_gram[food], self._measures.of(food)
        if self._is_poured(food) and ("soup" in self._descriptions[food].leading_words or not measures):
            return Weight(self._measures.density(food, ())[0] * MILLILITRES["cup"], "1 × cup", True)
        ready = (self._measures.item(food, ()), *(self._measures.choose(food, {u}, ()) for u in _READY_UNITS))
        preferred = [m for m in ready if m and (m.unit == "serving" or m.grams >= _SMALLEST_HELPING_ITEM)]
        for measure in (*preferred, *measures):
            for count in _HELPING_COUNTS.get(measure.unit, (1,)):
                grams = count * measure.grams
                limit = _HELPING_KCAL * (2 if measure in preferred else 1 if count == 1 else 0.6)
                if grams <= _HELPING_GRAMS and grams * kcal_per_gram <= limit:
                    return Weight(grams, f"{count:g} × {measure.label}", True)
        usual = USUAL_GRAMS.get("".join(self._descriptions[food].parts[0][-1:]), 0)
        grams = round(min(_FALLBACK_GRAMS, _FALLBACK_KCAL / max(kcal_per_gram, 0.01)))
        return _helping_of(usual if usual >= _SMALLEST_HELPING_ITEM else grams)

    def _is_poured(self, food: int) -> bool:
        return self._kcal_per_gram[food] < 1.5 and not _POURED.isdisjoint(self._descriptions[food].leading_words)

    def _several(self, food: int, one: Weight, *, is_plural: bool) -> int:
        """How many make a helping, if either the meal or the database speaks of single items in the plural."""
        if not 0 < one.grams < _SEVERAL_GRAMS:
            return 1
        unit = locate_words(one.portion)[1]
        is_weighed_in_numbers = one.portion[unit.end - 1] == "s" and not unit.form.endswith("s")
        is_an_item = unit.form in {*SIZES, "piece", *self._descriptions[food].words}
        if not (is_weighed_in_numbers or (is_plural and is_an_item)):
            return 1
        grams = min(_SEVERAL_GRAMS, _SEVERAL_KCAL / max(self._kcal_per_gram[food], 0.01))
        return math.ceil(grams / one.grams - _ROUNDING_SLACK) or 1

    def _usual_helping(self, food: int) -> Weight | None:
        """For the foods that have one: the database's measure, if it has one near that weight."""
        parts = ["".join(part) for part in self._descriptions[food].parts]
        by_kind = (_KIND_HELPINGS[part] for part in parts if part in _KIND_HELPINGS)
        if not (usual := next(by_kind, USUAL_HELPINGS.get(parts[0]))):
            return None
        whole = (m for m in self._measures.of(food) if m.unit not in GRAMS and m.unit not in MILLILITRES)
        nearest = min(whole, key=lambda m: abs(m.grams - usual), default=None)
        if nearest and 1 / _HELPING_SPREAD <= nearest.grams / usual <= _HELPING_SPREAD:
            return Weight(nearest.grams, f"1 × {nearest.label}", True)
        return _helping_of(usual)


def _helping_of(grams: float) -> Weight:
    return Weight(grams, f"helping of {grams:g} g", True)


def _sized(measure: Measure, size: str | None, *, assumed: bool) -> Weight:
    if size is None or size in measure.words:
        return Weight(measure.grams, measure.label, assumed)
    return Weight(measure.grams * SIZES[size], f"{size} {measure.label}", True)
