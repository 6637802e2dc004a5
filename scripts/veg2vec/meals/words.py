"""Meals and food descriptions as words that keep their place in the text."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from veg2vec.meals.english import SPELLINGS

MAX_MEAL_CHARACTERS = 10_000
_TOKEN = re.compile(
    r"(?P<time>\b\d{1,2}(?:[:.]\d\d)? ?[ap]\.?m\b|\b\d{1,2}:\d\d\b|\b\d{1,4}[-/.]\d\d?[-/.]\d{2,4}\b)"
    # Names whose words would be read as amounts, or apart.
    r"|\b(?:half[- ]?(?:and|&|n)[- ]?half|big macs?|m ?& ?ms?|pad thai|stir[- ]?fry)\b"
    r"|\b[a-wyz]\d+\b|\b7[- ]?ups?\b(?! to\b)"
    r"|(?:\d+(?:[.,/\u2044]\d+)?|(?<![\w.])\.\d+)(?: ?%)?"
    r"|[\u00bc-\u00be\u2150-\u215e]"
    r"|(?P<possessive> ?['\u2019](?:s|m|ve|d|ll|re)\b)"
    r"|(?:[^\W\d_]|[\u0300-\u036f])+(?: ?(?:n['\u2019]t|(?<=n)['\u2019]t)\b)?"
    r"|[,.;:!?()&+/\n\u2022]|(?<!\S)[-\u2013\u2014](?!\S)|(?<=\d)[-\u2013](?=\d)",
    re.IGNORECASE,
)
_INCHES = re.compile(r'["\u201d](?<=\d.) ?[^\W\d]')
_PLURALS = tuple(
    (re.compile(ending), singular)
    for ending, singular in (
        (r"(?<=..)ies?$", "y"),  # cookie and cookies meet at cooky, as berry and berries at berry
        (r"(?:(?<=ato|ngo|ado)|(?<=ch|sh|ss)|(?<=x))es$", ""),
        (r"(?:(?<=lea)|(?<=loa)|(?<=hal))ves$", "f"),
        (r"(?<=..[^su])s$", ""),
    )
)


class Word(NamedTuple):
    """A word in its normal form, and the characters that it came from."""

    form: str
    start: int
    end: int


def locate_words(text: str) -> list[Word]:
    """Words, numbers and the punctuation that separates foods."""
    # A 12" pizza is not twelve pizzas.
    inches = {match.start() for match in _INCHES.finditer(text)}
    matches = (match for match in _TOKEN.finditer(text) if not match["possessive"])
    return [Word(_form(match) + '"' * (match.end() in inches), *match.span()) for match in matches]


def split_words(text: str) -> list[str]:
    """The normal forms alone."""
    return [_form(match) for match in _TOKEN.finditer(text) if not match["possessive"]]


def _form(match: re.Match[str]) -> str:
    # A time or date only sets entries apart, and must not be read as an amount.
    return ":" if match["time"] else normalise(match[0]) or "?"


@lru_cache(maxsize=1 << 16)
def normalise(word: str) -> str:
    """Lower case, singular, without accents and in the spelling that USDA uses."""
    decomposed = unicodedata.normalize("NFKD", word.casefold().replace(" ", ""))
    word = "".join(letter for letter in decomposed if not unicodedata.combining(letter))
    if word.endswith(("n't", "n\u2019t")):
        return "not"
    word = word.replace("\u2044", "/")
    if word in SPELLINGS:
        return SPELLINGS[word]
    for ending, singular in _PLURALS:
        stem, found = ending.subn(singular, word)
        if found:
            return SPELLINGS.get(stem, stem)
    return word
