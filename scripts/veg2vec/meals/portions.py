"""An amount of a food in grams, through the database's measures or, failing them, a marked assumption."""

import pandas as pd

from veg2vec.meals.amounts import Amount
from veg2vec.meals.catalogue import Catalogue
from veg2vec.meals.english import (
    BIT_GRAMS,
    GRAMS,
    MILLILITRES,
    SIZES,
    USUAL_GRAMS,
    USUAL_MILLILITRES,
    is_numeral,
    word_set,
)
from veg2vec.meals.helpings import Helpings
from veg2vec.meals.measures import Measure, Measures, Weight
from veg2vec.meals.spans import Words

_PARTS = word_set("slice piece link strip fillet steak chop patty bar clove stalk")
_CUT_THICK = word_set("cake cheesecake pie pizza")
# A count beyond belief is a year, a price or a weight without its unit.
_MAX_ITEMS, _MAX_COUNT = 100, 1e6
_MANY, _MAX_COUNTED_GRAMS = 20, 3000.0
_CHOCOLATE_KCAL_PER_GRAM = 4.5
# More than this many of a food that is weighed only by the cup are pieces of it, as six dumplings are.
_MOST_HELPINGS, _PIECE_GRAMS = 3, 30.0


class Scales:
    def __init__(self, portions: pd.DataFrame, catalogue: Catalogue) -> None:
        self._descriptions = catalogue.descriptions
        self._measures = Measures(portions, catalogue)
        self._helpings = Helpings(self._measures, catalogue)

    def weigh(self, food: int, amount: Amount, name: Words, *, is_plural: bool = False) -> Weight:
        """The words of the food's name may pick among its measures: "chopped", "breast"."""
        said, count = [*amount.words, *name], amount.count
        if count is None or not count <= (_MAX_COUNT if amount.unit else _MAX_ITEMS):
            one, count = self._helpings.of(food), SIZES.get(amount.size or "", 1.0)
            count *= self._helpings.count(food, is_plural=is_plural)
        elif amount.unit in GRAMS:
            label = f"{count:g} {amount.unit}{'s' * (count != 1)}"
            return Weight(count * GRAMS[amount.unit], label, amount.is_vague)
        elif amount.unit:
            one = self._unit(food, amount.unit, amount.size, said)
        else:
            one = self._item(food, amount.size, said, is_shared=count < 1)
            if count > _MANY and count * one.grams > _MAX_COUNTED_GRAMS:
                one, count = self._helpings.of(food), 1.0
            elif count > _MOST_HELPINGS and one.portion.startswith("1 × cup") and not self._helpings.is_poured(food):
                one = Weight(_PIECE_GRAMS, "piece", True)
        counted, times, measure = one.portion.partition(" × ")
        if not (times and is_numeral(counted)):
            counted, measure = "1", one.portion
        label = f"{count * float(counted):.4g} × {measure}"
        return Weight(count * one.grams, label, one.assumed or amount.is_vague)

    def _unit(self, food: int, unit: str, size: str | None, said: Words) -> Weight:
        if listed := self._measures.choose(food, {unit}, said):
            return _sized(listed, size, assumed=unit not in {*MILLILITRES, *_PARTS, *BIT_GRAMS})
        if unit in BIT_GRAMS:
            is_the_food = unit in self._descriptions[food].words
            bit = Measure(unit, [unit], BIT_GRAMS[unit])
            return self._item(food, size, said) if is_the_food else _sized(bit, size, assumed=True)
        if unit == "glass" and "wine" in self._descriptions[food].words:
            return self._helpings.of(food)
        if unit in MILLILITRES or unit in USUAL_MILLILITRES:
            density, borrowed = self._measures.density(food, said)
            millilitres = MILLILITRES.get(unit) or USUAL_MILLILITRES[unit] * SIZES.get(size or "", 1.0)
            label = "fluid ounce" if unit == "fluid" else unit
            return Weight(density * millilitres, label, borrowed or unit not in MILLILITRES)
        if unit in _PARTS and (part := self._measures.choose(food, {"slice", "piece"}, said)):
            return _sized(part, size, assumed=True)
        unit = "piece" if unit == "square" and self._helpings.kcal_per_gram[food] < _CHOCOLATE_KCAL_PER_GRAM else unit
        if unit in USUAL_GRAMS and _CUT_THICK.isdisjoint(self._descriptions[food].parts[0]):
            return _sized(Measure(unit, [unit], USUAL_GRAMS[unit]), size, assumed=True)
        return (self._item(food, size, said) if unit == "piece" else self._helpings.of(food))._replace(assumed=True)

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
        helping = self._helpings.of(food)
        return helping._replace(grams=helping.grams * SIZES.get(size or "", 1.0))


def _sized(measure: Measure, size: str | None, *, assumed: bool) -> Weight:
    if size is None or size in measure.words:
        return Weight(measure.grams, measure.label, assumed)
    return Weight(measure.grams * SIZES[size], f"{size} {measure.label}", True)
