"""Cuts a span that runs over several foods, as "turkey with lettuce" and "apple pear plum" do.

A wrong cut counts a dish twice, so the tagger's span stands unless the database speaks against it.
"""

from itertools import chain

from veg2vec.meals.catalogue import Catalogue, Description
from veg2vec.meals.english import word_set
from veg2vec.meals.spans import Extent, Words

_MIXTURES = word_set("salad sandwich smoothy soup juice pizza bar sauce sausage yogurt cereal cake cooky pie")


def split_lists(words: Words, extent: Extent, catalogue: Catalogue) -> list[Extent]:
    start, end = extent
    name = words[start:end]
    if _is_bare_list(name, catalogue):
        return [(at, at + 1) for at in range(start, end)]
    for link in range(start + 1, end - 1):
        if _links_two_foods(words[start:link], words[link], words[link + 1 : end], catalogue):
            return split_lists(words, (start, link), catalogue) + split_lists(words, (link + 1, end), catalogue)
    is_filling = len(name) > 1 and name[-1] == "sandwich" and name[-2] in catalogue.names
    if is_filling and tuple(name[-2:]) not in catalogue.phrases and not _names_brand(name, catalogue):
        return [(start, end - 1)]
    return [extent]


def _is_bare_list(name: Words, catalogue: Catalogue) -> bool:
    if len(name) < 3 or name[-1] in _MIXTURES or not catalogue.heads.issuperset(name):
        return False
    return tuple(name[-2:]) not in catalogue.phrases and not _dishes(name, catalogue)


def _links_two_foods(left: Words, link: str, right: Words, catalogue: Catalogue) -> bool:
    # In "mushroom and garlic soup", both belong to the last word.
    may_link = link in {"with", "on", "in", "over", "."} or (link in {"and", ","} and len(right) == 1)
    name = [*left, *right]
    if not (may_link and catalogue.names_food(left) and catalogue.names_food(right)) or _names_brand(name, catalogue):
        return False
    dishes = _dishes(name, catalogue)
    if link == ",":
        return not any(dish.parts[0] == left for dish in dishes)
    if link == "with":
        return not any(catalogue.heads.intersection(chain(*dish.parts)).issubset(name) for dish in dishes)
    return not dishes


def _dishes(name: Words, catalogue: Catalogue) -> list[Description]:
    """The foods that have all the names, and are the kind of thing that one of them says."""
    having = [catalogue.foods_with.get(word, set()) for word in catalogue.names.intersection(name)]
    descriptions = (catalogue.descriptions[food] for food in (set.intersection(*having) if having else ()))
    return [description for description in descriptions if set(description.parts[0][-1:]) <= set(name)]


def _names_brand(name: Words, catalogue: Catalogue) -> bool:
    return any(word in catalogue.brands and word in catalogue.names and word not in catalogue.heads for word in name)
