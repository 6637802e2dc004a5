"""Numbers as people write them: "1 1/2", "three quarters", "two hundred and fifty", "2-3"."""

import math
import re

from veg2vec.meals.english import MULTIPLIERS, NUMBERS, VAGUE_NUMBERS, is_number, is_numeral
from veg2vec.meals.spans import Words

RANGE_WORDS = ("-", "to", "or")
_VALUES = NUMBERS | MULTIPLIERS | VAGUE_NUMBERS
_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")


def read_count(words: Words) -> float | None:
    """Numbers multiply, as in "two 8 oz", unless they read as a sum or a range. Other words are skipped."""
    factors: list[float] = []
    for at, word in enumerate(words):
        if not is_number(word):
            continue
        value, previous = _value(word), words[at - 1] if at else ""
        if "and" in words[max(at - 2, 0) : at]:
            factors.append((factors.pop() if factors else 1) + value)
        elif factors and _continues(previous, word) and factors[-1] >= 1:
            factors[-1] += value
        elif factors and previous in RANGE_WORDS:
            factors[-1] = (factors[-1] + value) / 2
        elif factors and word == "hundred":
            factors[-1] *= value
        else:
            factors.append(value)
    return math.prod(factors) if factors else None


def is_vague(words: Words) -> bool:
    """A range, or "a few"."""
    runs = zip(words, words[1:], words[2:], strict=False)
    has_range = any(link in RANGE_WORDS and not (low.isdecimal() and "/" in high) for low, link, high in runs)
    return has_range or any(word in VAGUE_NUMBERS for word in words)


def _continues(previous: str, word: str) -> bool:
    """As in "1 1/2", "1-1/2", "twenty five" and "two hundred fifty"."""
    if "/" in word:
        return previous == "-" or is_numeral(previous)
    is_tens = NUMBERS.get(previous, 0) >= 20
    return word in NUMBERS and (previous == "hundred" or (is_tens and NUMBERS[word] < 10))


def _value(word: str) -> float:
    if not is_numeral(word):
        return _VALUES[word]
    numerator, _, denominator = word.replace(",", "" if _THOUSANDS.fullmatch(word) else ".").partition("/")
    return float(numerator) / (float(denominator or 1) or math.nan)
