"""What a person takes of a food when the meal gives no amount. The usual weights are model-compiled."""

import math
from functools import cache

from veg2vec.meals.catalogue import Catalogue
from veg2vec.meals.english import EXACT_UNITS, MILLILITRES, SIZES, USUAL_GRAMS, USUAL_HELPINGS, word_set
from veg2vec.meals.measures import Measures, Weight
from veg2vec.meals.words import locate_words

_POURED = word_set("soup beverage coffee tea milk juice water beer drink cola smoothy")
# These follow a heading or a meat, as in "Pork, cured, bacon".
_KIND_HELPINGS = {"bacon": 24.0, "espresso": 60.0, "beer": 355.0, "carbonated": 355.0}
_NEAR = 1.6
_READY_UNITS = ("serving", "slice", "inch")
_COUNTS = {"fluid": (8, 5, 1.5), "ounce": (3, 1), "inch": (6,)}
# A helping stays within both limits, so that it is an ounce of almonds and a cup of rice.
_MAX_KCAL, _MAX_GRAMS = 350.0, 400.0
_FALLBACK_KCAL, _FALLBACK_GRAMS = 200.0, 100.0
_SEVERAL_KCAL, _SEVERAL_GRAMS = 150.0, 85.0
_SMALLEST_ITEM = 25.0
_ROUNDING_SLACK = 0.2


class Helpings:
    def __init__(self, measures: Measures, catalogue: Catalogue) -> None:
        self._measures, self._descriptions = measures, catalogue.descriptions
        self.kcal_per_gram: list[float] = (catalogue.foods["energy_kcal"].fillna(0) / 100).tolist()
        self.of = cache(lambda food: self._usual(food) or self._listed(food) or self._fallback(food))

    def count(self, food: int, *, is_plural: bool) -> int:
        """More than one, if either the meal or the database speaks of small single items in the plural."""
        one = self.of(food)
        if not 0 < one.grams < _SEVERAL_GRAMS:
            return 1
        unit = locate_words(one.portion)[1]
        is_weighed_in_numbers = one.portion[unit.end - 1] == "s" and not unit.form.endswith("s")
        is_an_item = unit.form in {*SIZES, "piece", *self._descriptions[food].words}
        if unit.form in EXACT_UNITS or not (is_weighed_in_numbers or (is_plural and is_an_item)):
            return 1
        return math.ceil(self._within(food, _SEVERAL_KCAL, _SEVERAL_GRAMS) / one.grams - _ROUNDING_SLACK) or 1

    def is_poured(self, food: int) -> bool:
        return self.kcal_per_gram[food] < 1.5 and not _POURED.isdisjoint(self._descriptions[food].leading_words)

    def _usual(self, food: int) -> Weight | None:
        """For the foods that have a usual weight: the database's measure, if one is near it."""
        parts = ["".join(part) for part in self._descriptions[food].parts]
        by_kind = (_KIND_HELPINGS[part] for part in parts if part in _KIND_HELPINGS)
        if not (usual := next(by_kind, USUAL_HELPINGS.get(parts[0]))):
            return None
        whole = (measure for measure in self._measures.of(food) if measure.unit not in EXACT_UNITS)
        nearest = min(whole, key=lambda measure: abs(measure.grams - usual), default=None)
        if nearest and 1 / _NEAR <= nearest.grams / usual <= _NEAR:
            return Weight(nearest.grams, f"1 × {nearest.label}", True)
        return _unlisted(usual)

    def _listed(self, food: int) -> Weight | None:
        measures = self._measures.of(food)
        if self.is_poured(food) and ("soup" in self._descriptions[food].leading_words or not measures):
            return Weight(self._measures.density(food, ())[0] * MILLILITRES["cup"], "1 × cup", True)
        ready = (self._measures.item(food, ()), *(self._measures.choose(food, {unit}, ()) for unit in _READY_UNITS))
        preferred = [m for m in ready if m and (m.unit == "serving" or m.grams >= _SMALLEST_ITEM)]
        for measure in (*preferred, *measures):
            for count in _COUNTS.get(measure.unit, (1,)):
                kcal = _MAX_KCAL * (2 if measure in preferred else 1 if count == 1 else 0.6)
                if count * measure.grams <= self._within(food, kcal, _MAX_GRAMS):
                    return Weight(count * measure.grams, f"{count:g} × {measure.label}", True)
        return None

    def _fallback(self, food: int) -> Weight:
        item = USUAL_GRAMS.get("".join(self._descriptions[food].parts[0][-1:]), 0)
        return _unlisted(item if item >= _SMALLEST_ITEM else round(self._within(food, _FALLBACK_KCAL, _FALLBACK_GRAMS)))

    def _within(self, food: int, kcal: float, grams: float) -> float:
        """The most grams that keep to both limits."""
        return min(grams, kcal / max(self.kcal_per_gram[food], 0.01))


def _unlisted(grams: float) -> Weight:
    return Weight(grams, f"helping of {grams:g} g", True)
