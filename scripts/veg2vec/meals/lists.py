"""Cuts a span that runs over several foods, as "turkey with lettuce" and "apple pear plum" do.

A wrong cut counts a dish twice, so the tagger's span stands unless the database speaks against it.
"""

from collections.abc import Sequence
from itertools import chain, takewhile

from veg2vec.meals.catalogue import Catalogue, Description
from veg2vec.meals.defaults import IMPLIED
from veg2vec.meals.english import SIZES, is_content, is_number, word_set
from veg2vec.meals.spans import Extent, Words

_MIXTURES = word_set("salad sandwich smoothy soup juice pizza bar sauce sausage yogurt cereal cake cooky pie milk")
_BASES = word_set("toast salad stirfry")
_NEEDS_LEAVES = word_set("chicken turkey beef steak ham egg cheese salmon tuna shrimp crab tofu")
_OPENINGS = word_set("a an some extra") | SIZES.keys()
_NEEDS_A_KIND = word_set("oil juice flour")
_LONGEST_KIND = 2
_LINKS = word_set("with in")


def split_lists(words: Words, extent: Extent, catalogue: Catalogue) -> list[Extent]:
    start, end = extent
    name = words[start:end]
    if _is_bare_list(name, catalogue, goes_on=[*words[:start][-1:], *words[end : end + 1]] == ["with", "and"]):
        return [(at, at + 1) for at in range(start, end)]
    for link in range(start + 1, end - 1):
        if _links_two_foods(words[start:link], words[link], words[link + 1 : end], catalogue):
            return split_lists(words, (start, link), catalogue) + split_lists(words, (link + 1, end), catalogue)
    if list(name[:2]) == ["sandwich", "cheese"]:
        return split_lists(words, (start + 1, end), catalogue)
    if _is_topped(name, catalogue):
        return [*split_lists(words, (start, end - 1), catalogue), (end - 1, end)]
    is_filling = len(name) > 1 and name[-1] == "sandwich" and name[-2] in catalogue.names
    if is_filling and tuple(name[-2:]) not in catalogue.phrases and not _names_brand(name, catalogue):
        return split_lists(words, (start, end - 1), catalogue)
    return [extent]


def with_kinds(words: Words, extents: Sequence[Extent], catalogue: Catalogue) -> list[Extent]:
    """Take in a kind that follows its food, as in "rice, brown" and "oil (olive)"."""
    joined: list[Extent] = []
    for start, end in extents:
        if joined and end <= joined[-1][1]:
            continue
        kind = list(takewhile(is_content, words[end + 1 : end + 2 + _LONGEST_KIND]))
        stop = end + 1 + len(kind)
        is_whole = 0 < len(kind) <= _LONGEST_KIND and not any(first < stop < last for first, last in extents)
        is_kind = is_whole and words[end] in {",", "("} and _is_kind(words[end - 1], words[end], kind, catalogue)
        joined.append((start, stop if is_kind else end))
    return joined


def _is_kind(food: str, link: str, kind: Words, catalogue: Catalogue) -> bool:
    """After a comma, a food's name continues the list: "bread, cheese" is no cheese bread."""
    is_food = kind[-1] in catalogue.heads or (kind[-1],) in IMPLIED
    if is_food and link == "," and food not in _NEEDS_A_KIND:
        return False
    described = chain(*(("whole", "wheat") if word == "wholewheat" else (word,) for word in (food, *kind)))
    return any(food in catalogue.descriptions[row].leading_words for row in catalogue.foods_with_all(described))


def _is_bare_list(name: Words, catalogue: Catalogue, *, goes_on: bool) -> bool:
    """Three foods with no commas, as in "apple pear plum" and "with lettuce tomato and mayo"."""
    if len(name) + goes_on < 3 or name[-1] in _MIXTURES or not catalogue.heads.issuperset(name):
        return False
    return tuple(name[-2:]) not in catalogue.phrases and not _dishes(name, catalogue)


def _is_topped(name: Words, catalogue: Catalogue) -> bool:
    """As "avocado toast" and "chicken salad" are, in a database that has no such dish."""
    if len(name) < 2 or name[-1] not in _BASES or name[-2] not in catalogue.heads or _names_brand(name, catalogue):
        return False
    if name[-1] == "salad" and name[-2] not in _NEEDS_LEAVES:
        return False
    named = [name[-2], "bread" if name[-1] == "toast" else name[-1]]
    return not any(_is_kind_of(dish, named) and not dish.is_branded for dish in _dishes(named, catalogue))


def _links_two_foods(left: Words, link: str, right: Words, catalogue: Catalogue) -> bool:
    if link in {",", "and"} and (is_number(right[0]) or right[0] in _OPENINGS):
        return catalogue.names_food(left) and catalogue.names_food(right)
    name = [*left, *right]
    # In "mushroom and garlic soup", both belong to the last word.
    may_be_a_pair = link == "," or (link == "and" and len(left) > 1)
    if may_be_a_pair and _is_whole(left, catalogue) and _is_whole(right, catalogue) and not _dishes(name, catalogue):
        return True
    may_link = link in {"with", "on", "in", "over", "."} or (link in {"and", ","} and len(right) == 1)
    if not (may_link and catalogue.names_food(left) and catalogue.names_food(right)) or _names_brand(name, catalogue):
        return False
    dishes = _dishes(name, catalogue)
    if link == ",":
        return not any(dish.parts[0] == left for dish in dishes)
    if link == "with":
        whole = (dish for dish in dishes if catalogue.heads.intersection(chain(*dish.parts)).issubset(name))
        return not any(_is_kind_of(dish, left) for dish in whole)
    return not dishes


def _is_whole(name: Words, catalogue: Catalogue) -> bool:
    """Whether the words are one food's name, with no list inside."""
    is_ruled = tuple(name[-1:]) in catalogue.rules or tuple(name[-2:]) in catalogue.rules
    return (is_ruled or name[-1] in catalogue.heads) and all(map(is_content, name))


def _is_kind_of(dish: Description, name: Words) -> bool:
    """Neither French toast nor pancake syrup is what "toast with butter" or "pancakes with syrup" mean."""
    return set(filter(is_content, takewhile(lambda word: word not in _LINKS, dish.parts[0]))) <= set(name)


def _dishes(name: Words, catalogue: Catalogue) -> list[Description]:
    """The foods that have all the names, and are the kind of thing that one of them says."""
    descriptions = (
        catalogue.descriptions[food] for food in catalogue.foods_with_all(catalogue.names.intersection(name))
    )
    return [description for description in descriptions if set(description.parts[0][-1:]) <= set(name)]


def _names_brand(name: Words, catalogue: Catalogue) -> bool:
    special = (word for word in name if word not in catalogue.heads and (word,) not in catalogue.rules)
    return any(word in catalogue.brands and word in catalogue.names for word in special)
