"""The ways in which authors write one name."""

import re
from itertools import product

from veg2vec.words import MARKERS, PAUSE, split_words

_GAP = re.compile(r"[ -]")
_MOST_GAPS_TO_MIX = 3
_SCIENTIFIC_NAME = re.compile(
    r"([^\W\d]+ (?:x |× ?)?(?!spp?\b)[^\W\d][\w-]+)(?:.*?( (?:var|subsp|ssp)\.? [\w-]+))?", re.IGNORECASE
)
_RANK = re.compile(r" (?=(?:var|subsp|ssp) )")


def plain_spelling(name: str) -> str:
    """The name's words as the tokeniser sees them, separated by spaces."""
    pause = MARKERS[PAUSE]
    return " ".join(split_words(name)).removeprefix(f"{pause} ").removesuffix(f" {pause}")


def token_of(spelling: str) -> str:
    return "_".join(word for word in spelling.split() if word != MARKERS[PAUSE])


def without_authors(species: str) -> str:
    """Abstracts mostly leave out the "Medik." of "Lens culinaris Medik."."""
    name = _SCIENTIFIC_NAME.match(species)
    # Authors are capitalised, which tells them from the third word of a name.
    has_authors = name and re.search(r" \(?[A-Z]", species[name.end(1) :]) and not species.isupper()
    return "".join(name.groups("")) if name and has_authors else species


def without_hybrid_sign(species: str) -> str:
    return plain_spelling(species).replace(" x ", " ")


def species_spellings(spelling: str) -> list[str]:
    """With and without a hybrid's "x", and Linnaeus's "L." before a variety."""
    return [spelling, spelling.replace(" ", " x ", 1), _RANK.sub(" l ", spelling)]


def common_spellings(spelling: str) -> list[str]:
    """Singular and plural, with each gap open, hyphenated or closed."""
    *parts, last = _GAP.split(spelling)
    if MARKERS[PAUSE] in parts:
        return [spelling]
    gap_choices = (
        product((" ", "-", ""), repeat=len(parts))
        if len(parts) <= _MOST_GAPS_TO_MIX
        else [[gap] * len(parts) for gap in " -"]
    )
    stems = [spelling.removesuffix(last)]
    stems += ["".join(part + gap for part, gap in zip(parts, gaps, strict=True)) for gaps in gap_choices]
    return [stem + ending for stem in stems for ending in (last, *_plurals(last))]


def _plurals(word: str) -> list[str]:
    # "vitamin a" has no plural "vitamin as".
    if len(word) < 3 or not word.isalpha():
        return []
    if word.endswith(("s", "x", "ch", "sh")):
        return [f"{word}es"]
    if word.endswith("y") and word[-2] not in "aeiou":
        return [f"{word[:-1]}ies"]
    if word.endswith("leaf"):
        return [f"{word[:-1]}ves"]
    return [f"{word}s", f"{word}es"] if word.endswith(("o", "li")) else [f"{word}s"]
