"""How ordinary a food is, and what it costs that a meal leaves out each word of its description.

The lists are model-compiled. Costs are in log probability.
"""

import re
from itertools import chain
from typing import NamedTuple

from veg2vec.meals.catalogue import Description
from veg2vec.meals.claims import fold_claims, is_claim
from veg2vec.meals.english import FILLERS, is_content, word_set
from veg2vec.meals.spans import Words

COOKED_WORDS = word_set("cooked boiled roasted baked fried")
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
# Nobody who ate the food in one of these forms would leave the word out.
_MARKED = word_set(
    """
    imitation substitute meatless filled human industrial dietetic diet low reduced light sweetened frozen dried
    instant evaporated sprouted pickled smoked fried breaded toasted glutinous wild zealand australian sour flavor
    flavored drink blend cocktail yolk giblet skin stock broth dietary fat mix back neck
    """
)
# And nobody would say these.
_UNREMARKABLE = word_set(
    """
    raw fresh cooked boiled drained roasted baked heat dry plain regular common ordinary commercial
    commercially prepared ready serve eat variety type specy nfs ns form enriched unenriched added
    salt vitamin d mature seed fluid year round average all grade separable lean trimmed
    whole unsweetened solid water equal volume broiler fryer style salt-free skin-free
    """
)
_TELLING = word_set("imitation substitute meatless dietetic diet reduced broth stock solution")
MEATS = word_set(
    """
    meat beef veal steak pork ham bacon sausage frankfurter pepperoni salami chorizo meatball hamburger cheeseburger
    whopper carne lamb mutton goat venison moose caribou bison rabbit squirrel poultry chicken turkey duck
    fish seafood tuna salmon cod anchovy shrimp crab clam oyster lobster
    """
)
_OTHER_MAIN_INGREDIENTS = word_set("egg cheese")
_VAGUE_PARTS = word_set("lean ns")
_LINKS = word_set("with without in on from")
_BRAND_COST = 1.5
_SURVEY_GAIN = 0.7
_HEAD_COST, _MARKED_COST, _OTHER_FOOD_COST, _EARLY_COST, _LATE_COST = 2.5, 1.5, 1.2, 0.8, 0.3
_LENGTH_COST = 0.04


class Profile(NamedTuple):
    rarity: float
    word_costs: dict[str, float]
    total_word_cost: float
    noun: str | None
    """What the food is, if other descriptions lead with that too: soup, for "Soup, beef with barley"."""
    kinds: frozenset[str]
    """What it can be called: soup and beef, but not barley."""
    telling: frozenset[str]
    """Its words that no eater would leave out, such as "imitation" and "fat-free"."""
    ingredients: frozenset[str]
    """The meat, fish, egg and cheese that it has."""
    lacks: frozenset[str]
    """The beans of "Chili, no beans"."""
    is_unready: bool
    is_cooked: bool


def profile(description: Description, heads: frozenset[str], *, in_surveys: bool) -> Profile:
    parts = [fold_claims(part) for part in description.parts]
    word_costs = dict.fromkeys([*description.words, *chain(*map(fold_claims, description.asides))], 0.0)
    for place, part in reversed(list(enumerate(parts))):
        cut = denial(part)
        word_costs |= {word: _LATE_COST * (word not in {"without", "no", "added", "fat"}) for word in part[cut:]}
        word_costs |= {word: _word_cost(word, place, part, heads) for word in part[:cut]}
    main = [word for part in description.parts for word in part]
    if "unsalted" in main:
        word_costs["salt-free"] = _EARLY_COST
    text = ", ".join(map(" ".join, description.parts))
    is_raw = "raw" in main and not _NEEDS_COOKING.isdisjoint(description.leading_words)
    is_unready = is_raw or bool(_UNREADY.search(text) and not _READY.search(text)) or bool(_FOR_INFANTS.search(text))
    is_usual = in_surveys or "nfs" in main
    is_incomplete = any(aside[0] == "without" for aside in description.asides)
    kinds = [noun for part in description.parts if (noun := noun_of(part))]
    telling = (word for word in chain(*parts) if is_claim(word) or word in _TELLING)
    held = {word for part in description.parts for word in part[: denial(part)]}
    return Profile(
        rarity=_BRAND_COST * (description.is_branded + is_incomplete)
        + _LENGTH_COST * len(main)
        - _SURVEY_GAIN * is_usual,
        word_costs=word_costs,
        total_word_cost=sum(word_costs.values()),
        noun=next((noun for noun in kinds[: None if description.is_branded else 1] if noun in heads), None),
        kinds=frozenset(kinds),
        telling=_MARKED.intersection(parts[0]).union(telling) - _UNREMARKABLE,
        ingredients=(_OTHER_MAIN_INGREDIENTS if "meatless" in held else MEATS | _OTHER_MAIN_INGREDIENTS) & held,
        lacks=frozenset(word for part in parts for word in part[denial(part) + 1 :][:1]) - held,
        is_unready=is_unready,
        is_cooked=not COOKED_WORDS.isdisjoint(main),
    )


def noun_of(name: Words) -> str | None:
    """The last word before any "with" or "in"."""
    noun = None
    for word in name:
        if word in _LINKS:
            break
        noun = noun if word in FILLERS else word
    return noun


def denial(part: Words) -> int:
    """Where the words that say what a food lacks begin."""
    return next((at for at, word in enumerate(part) if word in {"no", "without"}), len(part))


def _word_cost(word: str, place: int, part: Words, heads: frozenset[str]) -> float:
    if word in _UNREMARKABLE or not is_content(word) or not _VAGUE_PARTS.isdisjoint(part):
        return 0.0
    if word in heads:
        return _HEAD_COST if place == 0 and word == part[-1] else _OTHER_FOOD_COST
    return _MARKED_COST if word in _MARKED or is_claim(word) else _EARLY_COST if place < 3 else _LATE_COST
