"""The amount that a meal gives for each food: "two slices of", "1 1/2 cups", "(200 g)"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

from veg2vec.meals.english import (
    BIT_GRAMS,
    EXACT_UNITS,
    FILLERS,
    MULTIPLIERS,
    PIECES,
    SIZES,
    UNITS,
    is_number,
    word_set,
)
from veg2vec.meals.numbers import RANGE_WORDS, is_vague, read_count
from veg2vec.meals.spans import Extent, Words

# The grammar works on one letter for each word: N number, F fraction, U exact unit, P other unit, S size,
# w any other content word, | whatever ends an amount, and these.
_LETTERS = {
    **{"a": "a", "an": "a", "of": "o", "the": "o", "my": "o", "x": "x", "and": "&"},
    **{",": ",", ":": ",", ".": ".", "(": "(", ")": ")"},
    **dict.fromkeys(RANGE_WORDS, "-"),
}
_NUMBER = r"(?:[NF](?:-[NF]|&a?[NF])?)"
_BEFORE = re.compile(rf"(?:{_NUMBER}|[UP]\.?(?:&aF)?|[Saox]|w(?=w?[UPS]|o)|\([NF]+U+w?\))+w{{0,2}}$")
_AFTER = re.compile(rf"(?:,?w){{0,2}}[,-]?\(?(?:x{_NUMBER}|a?{_NUMBER}+(?:x{_NUMBER}*)?S?[UP]*w??)\)?(?=[-,.|&()]|$)")
_LONGEST_AMOUNT = 14
_PIECES_AFTER = PIECES - {"side", "order"}
# A number before one of these describes the food, or is part of its name.
_DIMENSIONS = word_set("inch cm percent grain calory kcal proof minute hour layer musketeer island")
# "A stick of celery" and "two rounds of toast" are whole ones.
_BITS_OF = BIT_GRAMS.keys() - {"stick", "round"}
_SLICED = word_set("bread toast rye wheat wholewheat sourdough")
_LABELS = frozenset({"at", "day", "meal", "week", "number"})


@dataclass(frozen=True)
class Amount:
    """`count` is None where no amount was given, and `unit` is None where whole items were counted."""

    count: float | None = None
    unit: str | None = None
    size: str | None = None
    is_vague: bool = False
    words: Words = ()


def read_amounts(words: Words, extents: Sequence[Extent]) -> list[Amount]:
    """One amount for each extent, from the words before it or after it."""
    letters = "".join(_letter(words, at) for at in range(len(words)))
    next_starts = [start for start, _ in extents[1:]] + [len(words)]
    # In "rice 200 g chicken 100 g" only the last amount shows which way they all point.
    amounts_trail = bool(extents and _AFTER.match(letters, extents[-1][1]))
    amounts, taken = [], 0
    for (start, end), following in zip(extents, next_starts, strict=False):
        before = _BEFORE.search(letters, max(taken, start - _LONGEST_AMOUNT), start)
        amount = _evaluate(words[before.start() : start]) if before else Amount()
        taken = end + (letters[end : end + 1] == ")" and "(" in letters[start:end])
        if amount.unit is None and end < following and words[end] in _PIECES_AFTER:
            amount, taken = replace(amount, unit=words[end]), end + 1
        if after := _AFTER.match(letters, taken, min(following, taken + _LONGEST_AMOUNT)):
            leads_next = after.end() == following < len(words) and not after[0].endswith(")")
            if not leads_next or (amounts_trail and not before):
                amount, taken = _combine(amount, _evaluate(words[taken : after.end()])), after.end()
        amounts.append(amount if amount.unit else _implied(words, start, end, amount))
    return amounts


def _implied(words: Words, start: int, end: int, counted: Amount) -> Amount:
    """The units that go without saying."""
    holds_a_sandwich = not counted.count and "sandwich" in words[:start] and words[end - 1] in _SLICED
    if list(words[start:end]) == ["sandwich"] or holds_a_sandwich:
        return Amount(2 * (counted.count or 1), "slice", is_vague=True)
    is_in_a_drink = start > 1 and words[start - 1] == "with" and words[start - 2] in {"coffee", "tea"}
    if is_in_a_drink and counted.count is None and words[end - 1] in {"milk", "cream"}:
        return Amount(1, "splash")
    trailing = (word for word in words[max(end - 1, start + 1) : end + 1] if word in BIT_GRAMS)
    bit = next(chain(trailing, filter(_BITS_OF.__contains__, counted.words)), None)
    return replace(counted, unit=bit) if counted.count else counted


def _letter(words: Words, at: int) -> str:
    word = words[at]
    if is_number(word):
        following = words[at + 1] if at + 1 < len(words) else ""
        is_label = at > 0 and words[at - 1] in _LABELS and following not in UNITS
        if following in _DIMENSIONS or is_label:
            return "w"
        return "F" if MULTIPLIERS.get(word, 1) < 1 else "N"
    if word in UNITS:
        return "U" if word in EXACT_UNITS else "P"
    return _LETTERS.get(word, "S" if word in SIZES else "|" if word in FILLERS else "w")


def _combine(before: Amount, after: Amount, *, each: bool = False) -> Amount:
    """In "2 eggs (100 g)" the weight is the total, unless it says "each"."""
    if each or "each" in after.words or ("x" in after.words and before.unit):
        return replace(after if after.unit else before, count=(before.count or 1) * (after.count or 1))
    return after if after.unit in EXACT_UNITS or before.count is None or "x" in after.words else before


def _evaluate(words: Words) -> Amount:
    if "(" in words[1:]:
        bracket = words.index("(", 1)
        outer = _evaluate(words[:bracket])
        # A recipe's "2 (12 oz) cans" gives the size of one.
        return _combine(outer, _evaluate(words[bracket:]), each=outer.unit is None)
    units = sorted((word for word in words if word in UNITS), key=lambda unit: unit not in EXACT_UNITS)
    size, count = next((word for word in words if word in SIZES), None), read_count(words)
    if units == ["pound", "ounce"]:
        at = words.index("pound")
        count = (read_count(words[:at]) or 1) + (read_count(words[at:]) or 0) / 16
    if count is None and (units or (size != "little" and ("a" in words or "an" in words))):
        count = 1.0
    return Amount(count, next(iter(units), None), size, is_vague(words), words)
