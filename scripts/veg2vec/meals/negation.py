"""Foods that a meal names and yet does not hold: "no cheese", "tea instead of coffee"."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from veg2vec.meals.english import is_content, word_set
from veg2vec.meals.spans import Extent, Words

_CUES = word_set("no not without nor neither skip skipped skipping minus except hold held avoided sans zero")
_PAIRED_CUES = {("instead", "of"), ("rather", "than"), ("left", "out"), ("place", "of")}
_BREAKS = word_set(", . ; : ! ? ( ) - and or nor but with then just only plus so on in though although because")
# "No salt crackers" and "no sugar added jam" are eaten.
_LACKED = word_set("salt sugar fat calory pulp sodium bake caffeine gluten lactose cholesterol")
_LONGEST_LIST = 8


class Mention(NamedTuple):
    """The words that name a food that was eaten, and what it was said to lack."""

    extent: Extent
    lacks: frozenset[str]


def eaten(words: Words, extents: Sequence[Extent]) -> list[Mention]:
    """Drop what is negated. Its words go to the food before it, as in "butter without salt"."""
    negated = _negated(words, extents)
    kept = []
    for start, end in extents:
        if content := [at for at in range(start, end) if not negated[at] and is_content(words[at])]:
            cut = next((at for at in range(content[0], end) if negated[at]), end)
            kept.append((content[0], max(at for at in content if at < cut) + 1))
    lacking = _lacking(words, negated)
    stops = [start for start, _ in kept[1:]] + [len(words)]
    return [
        Mention((start, end), frozenset(filter(is_content, compress(words[end:stop], lacking[end:stop]))))
        for (start, end), stop in zip(kept, stops, strict=False)
    ]


def _lacking(words: Words, negated: list[bool]) -> list[bool]:
    """Pizza lacks nothing in "pizza, no extra cheese", "pizza instead of cheese" or "pizza and dairy-free milk"."""
    lacking = list(negated)
    for at, word in enumerate(words):
        if word == "extra" or (word in {"of", "than"} and _is_cue(words, at)):
            end = next((stop for stop in range(at, len(words)) if not negated[stop]), len(words))
            lacking[at:end] = [False] * (end - at)
        elif word == "free" and at and any(map(is_content, words[at + 1 : at + 2])):
            lacking[at - 1 : at + 1] = [False, False]
    return lacking


def _negated(words: Words, extents: Sequence[Extent]) -> list[bool]:
    negated = [False] * len(words)
    extent_ends = {at: end for start, end in extents for at in range(start, end)}
    for at, word in enumerate(words):
        if negated[at]:
            continue
        if _is_cue(words, at):
            end = _scope_end(words, at + 1, extent_ends)
            negated[at:end] = [True] * (end - at)
        elif word == "free" and at and _is_free_of(words, at - 1, extents):
            negated[at - 1 : at + 1] = [True, True]
    return negated


def _is_free_of(words: Words, at: int, extents: Sequence[Extent]) -> bool:
    """Descriptions say "fat free" too, so that stays wherever it is part of a longer name."""
    if "range" in words[at + 2 : at + 3]:
        return False
    return words[at] not in _LACKED or (at, at + 1) in extents or (at, at + 2) in extents


def _is_cue(words: Words, at: int) -> bool:
    following = words[at + 1] if at + 1 < len(words) else "."
    if (words[at], following) in {("not", "only"), ("not", "much"), ("not", "from")}:
        return False
    return words[at] in _CUES or (at > 0 and (words[at - 1], words[at]) in _PAIRED_CUES)


def _scope_end(words: Words, start: int, extent_ends: dict[int, int]) -> int:
    """A negation reaches over one food, or over a list of them that "or" closes."""
    if start < len(words) and words[start] in _LACKED:
        after = start + 1 + (list(words[start + 1 : start + 2]) == ["added"])
        if after < len(words) and is_content(words[after]):
            return after
    end = _item_end(words, start, extent_ends)
    item = end
    for _ in range(_LONGEST_LIST):
        if item == len(words) or words[item] not in {",", "or", "nor"}:
            break
        closes = words[item] != ","
        item = _item_end(words, item + 1, extent_ends)
        end = item if closes else end
    return end


def _item_end(words: Words, at: int, extent_ends: dict[int, int]) -> int:
    """Just past the next food, or at the next break if that comes first."""
    while at < len(words) and at not in extent_ends and words[at] not in _BREAKS:
        at += 1
    return extent_ends.get(at, at)
