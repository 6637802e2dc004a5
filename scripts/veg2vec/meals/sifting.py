"""Repairs the spans that a method located, and keeps those that name a food that was eaten."""

from collections.abc import Sequence
from itertools import pairwise

from veg2vec.meals.catalogue import Catalogue
from veg2vec.meals.english import (
    BIT_GRAMS,
    FAMILIAR_FOODS,
    PREPARATIONS,
    QUALIFIERS,
    SIZES,
    is_content,
    is_everyday,
    is_measured,
    is_number,
    word_set,
)
from veg2vec.meals.lists import split_lists, with_kinds
from veg2vec.meals.matching import DISHES, SHAPES, is_measure, is_spelled_out, match_extents
from veg2vec.meals.negation import Mention, eaten
from veg2vec.meals.spans import Extent, Words

_BREADS = word_set("bread toast roll bun bagel loaf muffin biscuit croissant rye wheat pita naan tortilla")
# Rare in everyday English, so they would pass for names.
_ORIGINS = word_set(
    """
    alaska zealand australian canadian atlantic pacific california florida hawaiian vietnamese thai navajo
    apache hopi usda commodity industrial processing manufacturing institutional retail
    """
)
# Common in everyday English, and yet only ever eaten.
_DISH_NAMES = word_set("sushi sub wrap smoothy burrito lasagna")
# A "soy latte" is no kind of soy.
_COFFEES = word_set("latte cappuccino macchiato frappuccino")
# Before a name, these change its nutrients as much as a preparation does.
_VARIANTS = PREPARATIONS | word_set("diet decaffeinated meatless nonfat lowfat skim wholewheat iced")
_HOLDERS = word_set("in into on for make made making my the this that")
_AFTER_AN_ITEM = word_set(", . ; and with without")
_LIST_WORDS = frozenset({",", "a", "an", "of", "and", "with", "some"})


class Sifter:
    def __init__(self, catalogue: Catalogue, nicknames: frozenset[str]) -> None:
        self._catalogue, self._nicknames = catalogue, nicknames
        self._absent_drinks = _COFFEES - catalogue.foods_with.keys()
        kinds = (part[0] for food in catalogue.descriptions for part in food.parts[1:2] if len(part) == 1)
        self._sure_names = catalogue.heads | FAMILIAR_FOODS | catalogue.names.intersection(kinds)
        self._sure_names |= {name[0] for name in catalogue.rules if len(name) == 1} - catalogue.foods_with.keys()

    def sift(self, words: Words, extents: Sequence[Extent]) -> tuple[list[Mention], list[Extent]]:
        """The foods eaten, and the names that the database does not know."""
        located = self._with_ruled_names(words, [*extents, *self._missed(words, extents)])
        apart = (part for extent in located for part in split_lists(words, extent, self._catalogue))
        whole = sorted(_with_bread(words, [_without_shape(words, e) for e in apart if not is_measure(words, e)]))
        named, unknown = [], []
        for mention in eaten(words, _with_preparations(words, with_kinds(words, whole, self._catalogue))):
            start, end = mention.extent
            if drinks := [at for at in range(start, min(end + 1, len(words))) if words[at] in self._absent_drinks]:
                unknown.append((start, max(end, drinks[0] + 1)))
            elif self._is_named(words, start, end):
                named.append(mention)
            elif words[end - 1] in _DISH_NAMES or (
                words[end - 1] not in self._catalogue.foods_with
                and (is_measured(words, start) or not is_everyday(words[end - 1]))
            ):
                unknown.append(mention.extent)
        return named, unknown

    def _with_ruled_names(self, words: Words, extents: list[Extent]) -> list[Extent]:
        """A name that has a coding rule, such as "protein bar", is neither cut in two nor passed over."""
        for at, pair in enumerate(pairwise(words)):
            if pair in self._catalogue.rules:
                touching = [(start, end) for start, end in extents if start < at + 2 and at < end]
                starts, ends = zip((at, at + 2), *touching, strict=True)
                extents = [*(extent for extent in extents if extent not in touching), (min(starts), max(ends))]
        return extents

    def _missed(self, words: Words, extents: Sequence[Extent]) -> list[Extent]:
        """Sure names that were passed over. Beside other foods, a bare "salad" may be what they add up to."""
        covered = _covered(extents)
        sure = [
            (start, end)
            for start, end in match_extents(words, self._catalogue)
            if covered.isdisjoint(range(start, end))
            and words[end - 1] in self._sure_names
            and not (extents and _sums_up(words, start, end))
        ]
        return sure + [(at, at + 1) for at in range(len(words)) if at not in covered and self._is_strange(words, at)]

    def _is_strange(self, words: Words, at: int) -> bool:
        """A rare word that stands alone in a list, as "a latte" does, is worth reporting."""
        word, before = words[at], words[at - 1] if at else ","
        is_first = before in _LIST_WORDS or before in _VARIANTS or before in SIZES or is_number(before)
        is_alone = is_first and not any(map(is_content, words[at + 1 : at + 2]))
        if word in _DISH_NAMES:
            return is_alone and not is_spelled_out(words, at + 1) and not _sums_up(words, at, at + 1)
        if word in self._catalogue.foods_with or not is_content(word) or not word.isalpha():
            return False
        return is_alone and not is_everyday(word) and word not in QUALIFIERS and word not in BIT_GRAMS

    def _is_named(self, words: Words, start: int, end: int) -> bool:
        """A brand such as Boost or Ensure is a food only where it is measured out."""
        return (
            tuple(words[start:end][-2:]) in self._catalogue.rules
            or self._catalogue.names_food([word for word in words[start:end] if word not in _ORIGINS])
            or not self._nicknames.isdisjoint(words[start:end])
            or (is_measured(words, start) and words[start] in self._catalogue.brands)
        )


def _sums_up(words: Words, start: int, end: int) -> bool:
    """Whether a bare dish is made of the meal's other foods: "kale in a salad", but not "a salad and a pear"."""
    if words[end - 1] not in DISHES | _DISH_NAMES or not PREPARATIONS.issuperset(words[start : end - 1]):
        return False
    before = words[max(start - 2, 0) : start]
    stands_alone = _HOLDERS.isdisjoint(before) and not any(map(is_content, before[-1:]))
    return not (stands_alone and _AFTER_AN_ITEM.issuperset(words[end : end + 1]))


def _without_shape(words: Words, extent: Extent) -> Extent:
    """In "a stick of butter" the stick is the amount, and no kind of butter."""
    start, end = extent
    is_shaped = end - start > 2 and words[start + 1] == "of" and (words[start] in SHAPES or words[start] in BIT_GRAMS)
    return start + 2 * is_shaped, end


def _with_bread(words: Words, extents: Sequence[Extent]) -> list[Extent]:
    """The bare word "sandwich" stands for its bread, unless the meal names that."""
    fillings = [(start, end) for start, end in extents if list(words[start:end]) != ["sandwich"]]
    if not _BREADS.isdisjoint(words):
        return fillings
    covered = _covered(fillings)
    return fillings + [(at, at + 1) for at, word in enumerate(words) if word == "sandwich" and at not in covered][:1]


def _covered(extents: Sequence[Extent]) -> set[int]:
    return {at for start, end in extents for at in range(start, end)}


def _with_preparations(words: Words, extents: Sequence[Extent]) -> list[Extent]:
    """Take in the "raw" of "raw rice", "rice, raw" and "rice (raw)", on which its nutrients depend."""
    widened: list[Extent] = []
    for (start, end), limit in zip(extents, [start for start, _ in extents[1:]] + [len(words)], strict=False):
        while start > (widened[-1][1] if widened else 0) and words[start - 1] in _VARIANTS:
            start -= 1
        at = end + (end < limit and words[end] in {",", "("})
        is_last = not any(is_content(word) or word in {"in", "with"} for word in words[at + 1 : at + 2])
        widened.append((start, at + 1 if at < limit and words[at] in PREPARATIONS and is_last else end))
    return widened
