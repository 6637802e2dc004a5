"""What a diary means by a plain name: the ordinary kind of the food, in the form in which it is eaten.

Logs cannot teach this. Their writers were handed a database entry to describe, so in them "rice" is raw
as often as cooked, and "chicken" may be its skin alone. Costs are in log probability.
"""

import math
from collections.abc import Callable
from functools import cache, lru_cache, partial
from heapq import nsmallest
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from veg2vec.arrays import Float32s, Int64s
from veg2vec.meals.catalogue import Catalogue
from veg2vec.meals.claims import fold_claims, is_claim
from veg2vec.meals.english import FAMILIAR_FOODS, PREPARATIONS, word_frequencies, word_set
from veg2vec.meals.exclusions import PLANTS
from veg2vec.meals.names import Name, Said, interpret
from veg2vec.meals.ordinariness import MEATS, Profile, denial, profile

# A description that lacks one of these is another food: carrot cake is nearer to any cake than to a carrot.
_DEFINING = word_set("soup cake pie muffin cooky pizza yogurt bacon egg rice potato lettuce apple")
# What to look for where the database has no such kind of the food.
_NEXT_BEST = {
    **dict(pairwise(["grilled", "broiled", "roasted", "baked", "cooked"])),
    **{"roast": "roasted", "steamed": "boiled", "light": "lowfat", "sweetened": None},
}
_WRONG_FORM_COST, _ANOTHER_FOOD_COST, _UNSAID_COST = 5.0, 3.5, 1.5
_MISSING_NAME_COST, _MISSING_WORD_COST = 5.0, 1.0
_IMPLIED_GAIN = 0.8
_CONTRADICTION_COST = 4.0
# Against a method's own candidates, the plain foods have odds of 1 if they say no more than the meal.
_RULE_ODDS, _LOOSE_ODDS = 2.0, 0.25
_PLAIN_FOODS, _PLAIN_SHARPNESS, _PLAIN_DECAY = 2, 2.0, 2.0
_DAMPING, _DOUBT = 0.3, 0.03


class Oddness(NamedTuple):
    mismatch: float
    """For the words that only one of the meal and the description has."""
    rarity: float
    is_wrong_form: bool

    @property
    def damped(self) -> float:
        return _DAMPING * (self.mismatch + self.rarity) + _WRONG_FORM_COST * self.is_wrong_form


class _Reading(NamedTuple):
    plain: dict[int, float]
    """The foods that a name plainly means, with their shares of the odds."""
    odds: float
    claims: frozenset[str]
    """Those of its claims that the plain foods make."""
    is_generic: bool
    """Whether a food without a brand has all of the name, and adds no more to it than those with one."""
    intrusion: int = 0
    """The least of any food that has all of the name."""


_NO_READING = _Reading({}, 0.0, frozenset(), is_generic=False)


class Everyday:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._in_surveys = catalogue.foods["in_surveys"].tolist()
        self._profile = cache(self._describe)
        self._name = lru_cache(maxsize=1 << 14)(partial(interpret, catalogue))
        self._reading = lru_cache(maxsize=1 << 14)(self._read)
        self._pricer = lru_cache(maxsize=1 << 12)(self._make_pricer)

    def reweigh(self, said: Said, foods: Int64s, probabilities: Float32s) -> tuple[Int64s, Float32s]:
        """A method's candidates, nudged towards the ordinary, and mixed with the foods that say no more."""
        listed = foods.tolist()
        prices = np.fromiter(chain.from_iterable(map(self._pricer(said), listed)), float)
        nudges, rightness, aptness = np.exp(-prices).reshape(-1, 3).T
        weights = (probabilities + 1e-9) * nudges
        # The right candidates take over the share of the wrong ones, unless there are hardly any.
        shares = weights * rightness / (weights @ (rightness + _DOUBT))
        chances = dict(zip(listed, (shares * aptness).tolist(), strict=True))
        reading = self._reading(said)
        for food, share in reading.plain.items():
            chances[food] = chances.get(food, 0.0) + reading.odds * share
        return np.array(list(chances)), np.array(list(chances.values()), np.float32)

    def plain_foods(self, said: Said) -> list[int]:
        return list(self._reading(said).plain)

    def oddness(self, food: int, said: Said) -> Oddness:
        """How far a food is from the ordinary meaning of the words."""
        return self._oddness(self._name(said), self._profile(food))

    def _oddness(self, name: Name, described: Profile) -> Oddness:
        costs = described.word_costs
        met = costs.keys() & name.expected
        mismatch = described.total_word_cost - sum(map(costs.__getitem__, met))
        for word in name.spoken:
            mismatch -= costs.get(word, -_MISSING_NAME_COST if word in self._catalogue.names else -_MISSING_WORD_COST)
        return Oddness(mismatch, described.rarity - _IMPLIED_GAIN * len(met), name.is_wrong_form(described))

    def contradiction(self, food: int, lacks: frozenset[str]) -> float:
        """A cost if the description has what the meal left out, and a gain if it leaves that out too."""
        has: set[str] = set()
        without: set[str] = set()
        for part in self._catalogue.descriptions[food].parts:
            cut = denial(part)
            has.update(part[:cut], (word.removesuffix("ed").removesuffix("burger") for word in part[:cut]))
            without.update(part[cut:], (word[2:].removesuffix("ed") for word in part if word.startswith("un")))
        return _CONTRADICTION_COST * (len(lacks & has - without) - len(lacks & without) / 4)

    def _is_another_food(self, name: Name, described: Profile) -> bool:
        """Grilled chicken is no "Grilled Chicken Sandwich", though cheddar is "Cheese, cheddar"."""
        if name.noun in _DEFINING and name.noun not in described.word_costs:
            return True
        if name.noun not in FAMILIAR_FOODS or name.noun not in self._catalogue.heads:
            return False
        return described.noun not in (None, *name.spoken, *name.expected, *self._catalogue.rules.get((name.noun,), ()))

    def _make_pricer(self, said: Said) -> Callable[[int], tuple[float, float, float]]:
        """A food's costs for being odd, for being another food, and for a brand or a claim that only one side has."""
        name, reading = self._name(said), self._reading(said)
        # Honey mustard is a dressing, if nothing else has both words.
        may_be_a_kind = not reading.plain and self._catalogue.phrases.issuperset(pairwise(said[-2:]))

        @cache
        def price(food: int) -> tuple[float, float, float]:
            described = self._profile(food)
            faults = len(name.unsaid(described)) + 2 * len(reading.claims.difference(described.word_costs))
            faults += 2 * max(name.intrusion(described) - reading.intrusion, 0)
            faults += 2 * len(described.lacks.intersection(name.spoken))
            faults += reading.is_generic and self._catalogue.descriptions[food].is_branded
            is_another_food = self._is_another_food(name, described) and not (
                may_be_a_kind and described.word_costs.keys() >= set(name.spoken)
            )
            return self._oddness(name, described).damped, _ANOTHER_FOOD_COST * is_another_food, _UNSAID_COST * faults

        return price

    def _read(self, said: Said) -> _Reading:
        name = self._name(said)
        foods, unmet = self._narrow(name)
        if unmet and not name.has_rule:
            return self._read_loosely(said, unmet)
        fitting = [food for food in sorted(foods) if self._fits(name, self._profile(food))]
        intrusions = {food: name.intrusion(self._profile(food)) for food in fitting}
        least = min(intrusions.values(), default=0)
        fitting = [food for food in fitting if intrusions[food] == least]
        generic = [food for food in fitting if not self._catalogue.descriptions[food].is_branded]
        costs = {food: self._oddness(name, self._profile(food)) for food in (not name.has_rule and generic) or fitting}
        totals = {
            food: cost.mismatch + cost.rarity + _UNSAID_COST * len(name.unsaid(self._profile(food)))
            for food, cost in costs.items()
        }
        if not (plainest := nsmallest(_PLAIN_FOODS, totals, key=totals.__getitem__)):
            return _NO_READING
        odds = _RULE_ODDS if name.has_rule else math.exp(-_PLAIN_DECAY * costs[plainest[0]].mismatch)
        odds = max(odds, _LOOSE_ODDS * (name.noun in _DEFINING))
        plain = dict(zip(plainest, softmax([-_PLAIN_SHARPNESS * totals[food] for food in plainest]), strict=True))
        return _Reading(plain, odds, frozenset(filter(is_claim, name.spoken)).difference(unmet), bool(generic), least)

    def _read_loosely(self, said: Said, unmet: list[str]) -> _Reading:
        """Where the database has no lactose-free milk or roast potato, milk and baked potato are the nearest."""
        noun, folded = self._name(said).noun, fold_claims(said)
        if noun in unmet or not set(unmet) <= set(folded):
            return _NO_READING
        looser = tuple(filter(None, (_NEXT_BEST.get(word) if word in unmet else word for word in folded)))
        if all(is_claim(word) or word in _NEXT_BEST or self._is_idle(word) for word in unmet):
            return self._reading(looser)
        return self._reading(looser)._replace(odds=_LOOSE_ODDS, is_generic=False) if noun in _DEFINING else _NO_READING

    def _is_idle(self, word: str) -> bool:
        """As "leftover" is: English, and in no description."""
        is_known = word in self._catalogue.foods_with or word in self._catalogue.compounds or word in PREPARATIONS
        return not is_known and word in word_frequencies()

    def _narrow(self, name: Name) -> tuple[set[int], list[str]]:
        """The foods that have as much of the name as any kind of it does, and the words that they lack."""
        foods_with = self._catalogue.foods_with
        foods, unmet = foods_with.get(name.noun or "", set()), []
        from_the_noun_back = reversed(name.spoken)
        for word in sorted(from_the_noun_back, key=lambda word: (is_claim(word), word not in self._catalogue.names)):
            if is_claim(word):
                having = {food for food in foods if word in self._profile(food).word_costs}
            else:
                having = foods.intersection(foods_with.get(word, ()))
            # "Pizza, meat and vegetable topping" is further from a vegetable pizza than a plain one is.
            if word in PLANTS and name.is_meatless:
                having = {food for food in having if MEATS.isdisjoint(self._profile(food).ingredients)}
            if any(self._fits(name, self._profile(food)) for food in having):
                foods = having
            else:
                unmet.append(word)
        return foods, unmet

    def _fits(self, name: Name, described: Profile) -> bool:
        """Milk chocolate is no milk."""
        is_a_kind = name.has_rule or (name.noun in described.kinds and all(map(is_claim, name.unsaid(described))))
        is_a_kind = is_a_kind and described.lacks.isdisjoint(name.spoken)
        return is_a_kind and not self._is_another_food(name, described) and not name.is_wrong_form(described)

    def _describe(self, food: int) -> Profile:
        return profile(self._catalogue.descriptions[food], self._catalogue.heads, in_surveys=self._in_surveys[food])
