"""Foods said to be free of what they are made of: "dairy-free yogurt", "pizza, no cheese".

No description says that yogurt is dairy or that pizza has cheese, so model-compiled lists do.
"""

from itertools import pairwise
from typing import NamedTuple

from veg2vec.meals.catalogue import Catalogue
from veg2vec.meals.defaults import IMPLIED
from veg2vec.meals.english import is_content, word_set
from veg2vec.meals.negation import Mention
from veg2vec.meals.spans import Extent, Words

CHEESE_DISHES = word_set("pizza cheeseburger cheesecake lasagna quesadilla enchilada")
_HOLDERS = {
    "cheese": CHEESE_DISHES,
    "dairy": CHEESE_DISHES | word_set("milk cheese yogurt cream butter custard milkshake"),
    "meat": word_set("burger hamburger cheeseburger sausage bacon meatball frankfurter dog chicken beef ham"),
    "egg": word_set("mayonnaise omelet custard"),
    "alcohol": word_set("beer lager wine"),
    "gluten": word_set("bread toast bagel roll pasta spaghetti pizza cake cooky cracker muffin pancake waffle"),
}
_FREE_OF = {
    "vegan": {"cheese", "dairy", "meat", "egg"},
    "vegetarian": {"meat"},
    "meatless": {"meat"},
    "nondairy": {"dairy"},
    "cheeseless": {"cheese"},
    "eggless": {"egg"},
    "nonalcoholic": {"alcohol"},
}
_STAND_INS = {"dairy": ("soy", "tofu"), "meat": ("vegetable", "soy", "tofu")}
# What is left of a dish, or takes its place, where the database has no such kind of it.
_NEAREST = {
    "pizza": "focaccia",
    "cheeseburger": "hamburger",
    "quesadilla": "tortilla",
    "butter": "margarine",
    "cream": "creamer",
}
PLANTS = word_set(
    "soy soya tofu almond peanut cashew nut coconut hazelnut hemp oat rice corn apple vegetable bean lentil"
)


class Exclusion(NamedTuple):
    """The `extent` takes in the words that exclude, and the `name` leaves them out."""

    extent: Extent
    name: tuple[str, ...]
    excluded: frozenset[str]


def find_exclusion(words: Words, mention: Mention, earliest: int, catalogue: Catalogue) -> Exclusion | None:
    """What the food would usually hold, and is said not to. Words before `earliest` belong to another food."""
    start, end = mention.extent
    if _is_an_absent_plant_milk(words[start:end], catalogue):
        return Exclusion(mention.extent, ("milk",), frozenset({"dairy"}))
    first = start
    while first > earliest and is_content(words[first - 1]):
        first -= 1
    # After a food, "no egg" is more likely a missing side than an eggless recipe.
    trailing = {kind for kind in mention.lacks - {"egg"} if kind in _HOLDERS and _is_left_out(words, end, kind)}
    denied = _denied(words[first:end]) | trailing
    excluded = frozenset(kind for kind, holders in _HOLDERS.items() if kind in denied and words[end - 1] in holders)
    is_from_plants = not PLANTS.isdisjoint(words[start : end - 1][-1:]) and words[end - 1] not in CHEESE_DISHES
    if not excluded or is_from_plants:
        return None
    last = words.index(min(after), end) + 1 if (after := excluded & trailing) else end
    last += "free" in words[last : last + 1]
    name = (word for word in words[start:end] if word not in {*_FREE_OF, *excluded, "free", "non", "alcoholic"})
    return Exclusion((first, last), tuple(name), excluded)


def foods_without(exclusion: Exclusion, catalogue: Catalogue) -> list[int]:
    """The kinds of the food whose descriptions say that they do without what was excluded."""
    nouns = {exclusion.name[-1], *IMPLIED.get(exclusion.name[-1:], ())[:1]}
    stand_ins = {plant + noun for noun in nouns for kind in exclusion.excluded for plant in _STAND_INS.get(kind, ())}
    found = []
    for food in sorted(set().union(*(catalogue.foods_with.get(word, ()) for word in nouns | stand_ins))):
        description = catalogue.descriptions[food]
        is_stand_in = not stand_ins.isdisjoint([*description.words, *map("".join, pairwise(description.words))])
        is_that_food = not nouns.isdisjoint([*description.leading_words, *(part[-1] for part in description.parts)])
        if is_stand_in or (is_that_food and exclusion.excluded <= _denied(description.words)):
            found.append(food)
    return found


def nearest_name(exclusion: Exclusion) -> tuple[str, ...]:
    """Only for a dish that lacks its dairy alone, and is not a compound such as ice cream."""
    noun = exclusion.name[-1]
    is_plain = len(exclusion.name) == 1 or noun in CHEESE_DISHES
    return (_NEAREST[noun],) if noun in _NEAREST and is_plain and "meat" not in exclusion.excluded else ()


def _is_an_absent_plant_milk(name: Words, catalogue: Catalogue) -> bool:
    """Oat milk is nearer to soy milk than to a cow's."""
    pair = tuple(name[-2:])
    is_described = pair in catalogue.phrases or pair in catalogue.rules or "".join(pair) in catalogue.foods_with
    return pair[-1] == "milk" and pair[0] in PLANTS and not is_described


def _is_left_out(words: Words, end: int, kind: str) -> bool:
    """In "no cheese sticks", something else is."""
    at = words.index(kind, end)
    return not any(is_content(word) and word not in {"free", "please"} for word in words[at + 1 : at + 2])


def _denied(words: Words) -> set[str]:
    denied = {kind for word in words for kind in _FREE_OF.get(word, ())}
    for word, following in pairwise(words):
        if word in {"no", "non", "without"}:
            denied.add("alcohol" if following == "alcoholic" else following)
        elif following == "free":
            denied.add(word)
    return denied
