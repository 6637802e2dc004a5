"""What a diary means by a plain name: the ordinary kind of the food, in the form in which it is eaten.

Logs cannot teach this. Their writers were handed a database entry to describe, so in them "rice" is raw
as often as cooked, and "chicken" may be its skin alone. Costs are in log probability.
"""

import math
import re
from functools import cache, lru_cache
from heapq import nsmallest
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from veg2vec.arrays import Float32s, Int64s
from veg2vec.meals.catalogue import Catalogue
from veg2vec.meals.defaults import IMPLIED
from veg2vec.meals.english import is_content, word_set

_NEEDS_COOKING = word_set(
    """
    rice pasta spaghetti macaroni noodle couscous quinoa barley bulgur millet buckwheat spelt
    lentil bean chickpea cowpea pea soybean potato yam cassava taro plantain squash pumpkin eggplant
    beef pork veal lamb chicken turkey duck goose meat bacon sausage egg fish crustacean mollusk
    salmon cod trout shrimp asparagus artichoke brussel corn parsnip rutabaga okra
    """
)
_UNREADY = re.compile(
    r"\b(?:uncooked|unprepared|undiluted|powder(?:ed)?|dough|dehydrated|condensed|concentrate"
    r"|dry(?=,|$| mix| form))\b"
)
_READY = re.compile(r"\b(?:cooked|prepared|diluted|baked|boiled|reconstituted|from concentrate|brewed)\b")
_FOR_INFANTS = re.compile(r"\b(?:baby ?food|infant|toddler)\b")
_COOKED_WORDS = word_set("cooked boiled roasted baked fried")
_UNCOOKED_WORDS = word_set("raw uncooked unprepared dry")
_UNREADY_WORDS = _UNCOOKED_WORDS | word_set(
    "undiluted powder powdered dough dried dehydrated condensed concentrate mix baby babyfood infant toddler"
)
# Nobody who ate the food in one of these forms would leave the word out.
_MARKED = word_set(
    """
    imitation substitute meatless filled human industrial dietetic diet low lowfat
    nonfat free reduced light decaffeinated sweetened frozen dried instant evaporated sprouted
    pickled smoked fried breaded toasted glutinous wild zealand australian sour flavor flavored
    drink blend cocktail yolk giblet skim skin stock broth dietary fat
    """
)
# And nobody would say these.
_UNREMARKABLE = word_set(
    """
    raw fresh cooked boiled drained roasted baked heat dry plain regular common ordinary commercial
    commercially prepared ready serve eat variety type specy nfs ns form enriched unenriched added
    salt vitamin d mature seed fluid year round average all grade separable lean trimmed
    whole unsweetened solid water equal volume broiler fryer style
    """
)
# "Tuna salad" is no kind of lettuce.
_ONLY_ALONE = {("salad",), ("burger",), ("chip",), ("fry",), ("soda",), ("chocolate",), ("dressing",), ("sandwich",)}
_VAGUE_PARTS = word_set("lean ns")
_HANDLING = word_set("fresh chopped sliced diced cut")
_WRONG_FORM_COST = 5.0
_BRAND_COST = 1.5
_SURVEY_GAIN = 0.7
_HEAD_COST, _MARKED_COST, _OTHER_FOOD_COST, _EARLY_COST, _LATE_COST = 2.5, 1.5, 1.2, 0.8, 0.3
_LENGTH_COST = 0.04
_MISSING_NAME_COST, _MISSING_WORD_COST = 5.0, 1.0
_IMPLIED_GAIN = 0.8
_CONTRADICTION_COST = 4.0
# Against a method's own candidates, the plain foods have odds of 1 if they say no more than the meal.
_RULE_ODDS = 2.0
_PLAIN_FOODS, _PLAIN_SHARPNESS, _PLAIN_DECAY = 2, 4.0, 1.5
_DAMPING = 0.3

Said = tuple[str, ...]


class Oddness(NamedTuple):
    mismatch: float
    """For the words that only one of the meal and the description has."""
    rarity: float
    is_wrong_form: bool

    @property
    def damped(self) -> float:
        return _DAMPING * (self.mismatch + self.rarity) + _WRONG_FORM_COST * self.is_wrong_form


class _Profile(NamedTuple):
    fixed_cost: float
    total_word_cost: float
    word_costs: dict[str, float]
    is_unready: bool
    is_cooked: bool


class Everyday:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._in_surveys = catalogue.foods["in_surveys"].tolist()
        self._profile = cache(self._describe)
        self._reading = lru_cache(maxsize=1 << 14)(self._read)

    def reweigh(self, said: Said, foods: Int64s, probabilities: Float32s) -> tuple[Int64s, Float32s]:
        """A method's candidates, nudged towards the ordinary, and mixed with the foods that say no more."""
        costs, plain = self._reading(said)
        listed = foods.tolist()
        if unpriced := [food for food in listed if food not in costs]:
            costs.update(zip(unpriced, self.oddness(unpriced, said), strict=True))
        weights = (probabilities + 1e-9) * np.exp([-costs[food].damped for food in listed])
        chances = dict(zip(listed, (weights / weights.sum()).tolist(), strict=True))
        for food, share in plain.items():
            chances[food] = chances.get(food, 0.0) + share
        return np.array(list(chances)), np.array(list(chances.values()), np.float32)

    def oddness(self, foods: list[int], said: Said) -> list[Oddness]:
        """How far each food is from the ordinary meaning of the words."""
        spoken, implied = _interpret(said)
        missing_gains = [
            -_MISSING_NAME_COST if word in self._catalogue.names else -_MISSING_WORD_COST for word in spoken
        ]
        expected = {*implied, *said, *(first + second for first, second in pairwise(said))}.difference(spoken)
        must_be_ready = _UNREADY_WORDS.isdisjoint(said) and "raw" not in IMPLIED.get(said, ())
        must_be_uncooked = not _UNCOOKED_WORDS.isdisjoint(said) and _COOKED_WORDS.isdisjoint(said)
        costs = []
        for food in foods:
            fixed, mismatch, word_costs, is_unready, is_cooked = self._profile(food)
            met = expected.intersection(word_costs)
            mismatch -= sum(map(word_costs.get, spoken, missing_gains)) + sum(map(word_costs.__getitem__, met))
            is_wrong_form = (is_unready and must_be_ready) or (is_cooked and must_be_uncooked)
            costs.append(Oddness(mismatch, fixed - _IMPLIED_GAIN * len(met), is_wrong_form))
        return costs

    def contradiction(self, food: int, lacks: frozenset[str]) -> float:
        """A cost if the description has what the meal left out, and a gain if it leaves that out too."""
        has: set[str] = set()
        without: set[str] = set()
        for part in self._catalogue.descriptions[food].parts:
            cut = _denial(part)
            has.update(part[:cut], (word.removesuffix("ed") for word in part[:cut]))
            without.update(part[cut:], (word[2:].removesuffix("ed") for word in part if word.startswith("un")))
        return _CONTRADICTION_COST * (len(lacks & has - without) - len(lacks & without) / 4)

    def _read(self, said: Said) -> tuple[dict[int, Oddness], dict[int, float]]:
        """A store for the costs under this name, and the shares of the foods that it plainly means."""
        spoken, _ = _interpret(said)
        having = [self._catalogue.foods_with.get(word, set()) for word in spoken]
        has_rule = said in IMPLIED
        foods = sorted(set.intersection(*having)) if having else []
        foods = foods if has_rule else [food for food in foods if self._is_a(food, spoken[-1])]
        priced = zip(foods, self.oddness(foods, said), strict=True)
        costs = {food: cost for food, cost in priced if not cost.is_wrong_form}
        totals = {food: cost.mismatch + cost.rarity for food, cost in costs.items()}
        if not (plainest := nsmallest(_PLAIN_FOODS, totals, key=totals.__getitem__)):
            return {}, {}
        odds = _RULE_ODDS if has_rule else math.exp(-_PLAIN_DECAY * costs[plainest[0]].mismatch)
        weights = [math.exp(_PLAIN_SHARPNESS * (totals[plainest[0]] - totals[food])) for food in plainest]
        return {}, {food: odds * weight / sum(weights) for food, weight in zip(plainest, weights, strict=True)}

    def _is_a(self, food: int, noun: str) -> bool:
        """Milk chocolate is no milk."""
        return any(part[-1] == noun for part in self._catalogue.descriptions[food].parts)

    def _describe(self, food: int) -> _Profile:
        description = self._catalogue.descriptions[food]
        word_costs = dict.fromkeys(description.words, 0.0)
        for place, part in reversed(list(enumerate(description.parts))):
            cut = _denial(part)
            word_costs |= {
                word: _LATE_COST * (word not in {"without", "no", "added", "salt", "fat"}) for word in part[cut:]
            }
            word_costs |= {word: self._word_cost(word, place, part) for word in part[:cut]}
        main = [word for part in description.parts for word in part]
        text = ", ".join(map(" ".join, description.parts))
        is_raw = "raw" in main and not _NEEDS_COOKING.isdisjoint(description.leading_words)
        is_unready = is_raw or (bool(_UNREADY.search(text)) and not _READY.search(text))
        is_unready |= bool(_FOR_INFANTS.search(text))
        is_usual = self._in_surveys[food] or "nfs" in main
        fixed = _BRAND_COST * description.is_branded + _LENGTH_COST * len(main) - _SURVEY_GAIN * is_usual
        return _Profile(fixed, sum(word_costs.values()), word_costs, is_unready, not _COOKED_WORDS.isdisjoint(main))

    def _word_cost(self, word: str, place: int, part: list[str]) -> float:
        """What it costs that the meal did not say this word of a description."""
        if word in _UNREMARKABLE or not is_content(word) or not _VAGUE_PARTS.isdisjoint(part):
            return 0.0
        if word in self._catalogue.heads:
            return _HEAD_COST if place == 0 and word == part[-1] else _OTHER_FOOD_COST
        return _MARKED_COST if word in _MARKED else _EARLY_COST if place < 3 else _LATE_COST


def _interpret(said: Said) -> tuple[list[str], list[str]]:
    """The words that a description should have, and those that the coding rule for the name implies."""
    words, implied = list(said), []
    for name in (said[-2:], said[-1:]):
        if name in IMPLIED and (name == said or name not in _ONLY_ALONE):
            implied = IMPLIED[name]
            words = [*said[: -len(name)], *(word for word in name[:-1] if word in implied), implied[0]]
            break
    return [word for word in dict.fromkeys(words) if is_content(word) and word not in _HANDLING], implied


def _denial(part: list[str]) -> int:
    return next((at for at, word in enumerate(part) if word in {"no", "without"}), len(part))
