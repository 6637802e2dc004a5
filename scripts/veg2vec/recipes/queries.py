"""What a user typed, as photos and texts to add and subtract."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from PIL import Image

from veg2vec.errors import InputError
from veg2vec.recipes.photos import open_photo, upright_rgb

Term = Image.Image | Path | str
"""A photo, the path of one, or a text."""

MAX_TEXT = 20_000
MAX_TERMS = 20
_SIGNS = {"+": 1, "-": -1, "−": -1, "–": -1}
_QUOTED = r'["“]([^"“”]*)["”]'
_SIGN = r"\s*([-+−–])\s*"
_FILE_NAME = re.compile(r"\.(jpe?g|png|hei[cf]|webp|avif|gif|bmp|tiff?|dng|pdf|txt)$|^[.~]?/", re.IGNORECASE)


def parse_terms(words: Sequence[str]) -> list[tuple[int, Term]]:
    """Signed terms from a command's arguments, such as `chicken pizza`, `-`, `pizza`, `+`, `salad`."""
    return [(sign, _term(group)) for sign, group in split_arithmetic(words)]


def split_arithmetic(words: Sequence[str]) -> list[tuple[int, list[str]]]:
    """Within one argument, signs count only between quoted terms, so "2 - 3 eggs" stays a text."""
    if len(words) == 1 and re.fullmatch(rf"\s*{_QUOTED}({_SIGN}{_QUOTED})+\s*", words[0]):
        words = [part.strip() for part in re.split(_QUOTED, words[0].strip())[1:-1]]
    groups: list[tuple[int, list[str]]] = [(1, [])]
    for word in words:
        if word in _SIGNS:
            groups.append((_SIGNS[word], []))
        else:
            groups[-1][1].append(word)
    return groups


def signed_terms(query: Term, plus: Sequence[Term], minus: Sequence[Term]) -> list[tuple[int, Term]]:
    """Signed terms from a Python call, where `plus` and `minus` may each be a single term."""
    terms: list[tuple[int, Term]] = []
    for sign, given in [(1, query), (1, plus), (-1, minus)]:
        for term in [given] if isinstance(given, Term) else given:
            parts = parse_terms([term]) if isinstance(term, str) else [(1, term)]
            terms += [(sign * inner, part) for inner, part in parts]
    return terms


def checked_terms(terms: Sequence[tuple[int, Term]]) -> list[tuple[int, Image.Image | str]]:
    """Each path becomes its photo, and each text is held to the limits."""
    if len(terms) > MAX_TERMS:
        raise InputError(f"a query can have at most {MAX_TERMS} terms")
    return [(sign, _checked(term)) for sign, term in terms]


def _checked(term: Term) -> Image.Image | str:
    if isinstance(term, Path):
        return open_photo(term)
    if isinstance(term, str):
        if len(term) > MAX_TEXT:
            raise InputError(f"the text is longer than the limit of {MAX_TEXT:,} characters")
        if not re.search(r"[^\W_]", term):
            raise InputError("give a photo or some words, and one on each side of every + and -")
        return " ".join(term.split())
    return upright_rgb(term)


def _term(words: list[str]) -> Term:
    """What looks like a file name is taken for one, so a mistyped photo is never searched as words."""
    text = " ".join(words)
    if len(words) > 1 and sum(bool(_FILE_NAME.search(word)) for word in words) > 1:
        raise InputError("give one photo at a time, or join several with +")
    with suppress(OSError):  # A text can be too long for a file name.
        if Path(text).is_file():
            return Path(text)
    return Path(text).expanduser() if "\n" not in text and _FILE_NAME.search(text) else text
