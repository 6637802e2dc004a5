"""The terms through which a span and a food are compared."""

from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from itertools import pairwise

import numpy as np
from scipy import sparse

from veg2vec.meals.catalogue import Description
from veg2vec.meals.english import FILLERS, is_content, is_number
from veg2vec.meals.spans import Extent, Words

_PREFIX_LETTERS = 4
_WORDS_BEFORE, _WORDS_AFTER = 3, 2


class Kind(IntEnum):
    """The kinds of term. Descriptions have the first three; the last two are a span's context."""

    WORD = 1
    PAIR = 2
    PREFIX = 3
    PHRASE = 4
    NEARBY = 5
    TOPIC = 6


class Place(IntEnum):
    """Where a description has a term, which bears on whether people say it."""

    FIRST = 0
    SECOND = 1
    THIRD = 2
    LATER = 3
    HEADING = 4
    ASIDE = 5


def name_terms(words: Words) -> dict[str, int]:
    """Each term with its Kind.

    Pairs are written like words, so that "low fat" meets "lowfat". Prefixes tie "toast" to "toasted".
    """
    return (
        {first + second: Kind.PAIR for first, second in pairwise(words)}
        | dict.fromkeys(words, Kind.WORD)
        | {word[:_PREFIX_LETTERS] + "-": Kind.PREFIX for word in words if is_content(word)}
    )


def span_terms(words: Words, extents: Sequence[Extent]) -> list[dict[str, int]]:
    """Each span's name, its whole phrase, and the words beside it, such as "a glass of"."""
    edges = [0, *(edge for extent in extents for edge in extent), len(words)]
    rows = []
    for previous, (start, end), following in zip(edges[::2], extents, edges[3::2], strict=False):
        before = words[max(previous, start - _WORDS_BEFORE) : start]
        after = words[end : min(following, end + _WORDS_AFTER)]
        nearby = (word for word in (*before, *after) if word not in FILLERS and not is_number(word))
        rows.append(
            name_terms(words[start:end])
            | {"=" + " ".join(sorted(words[start:end])): Kind.PHRASE}
            | {"~" + word: Kind.NEARBY for word in nearby}
        )
    return rows


def description_terms(description: Description) -> dict[str, int]:
    """Each term with one code for its Kind and first Place, which `divmod(code, len(Place))` undoes."""
    parts = description.parts
    placed = [
        *((min(place, Place.LATER), part) for place, part in enumerate(parts)),
        *((Place.HEADING, part) for part in description.headings),
        *((Place.ASIDE, part) for part in description.asides),
    ]
    codes: dict[str, int] = {}
    for place, part in placed:
        for term, kind in name_terms(part).items():
            codes.setdefault(term, kind * len(Place) + place)
    # People say "Bread, rye" as "rye bread".
    for place, part in enumerate(parts[1 : Place.LATER + 1], 1):
        codes.setdefault(part[-1] + parts[0][0], Kind.PAIR * len(Place) + place)
    return codes


def number_terms(terms: Iterable[str]) -> dict[str, int]:
    """A column for each distinct term, in order of appearance."""
    return {term: column for column, term in enumerate(dict.fromkeys(terms))}


def term_matrix(rows: Sequence[Mapping[str, float]], columns: Mapping[str, int]) -> sparse.csr_array:
    """Each row's values under its terms' columns. Terms without a column are left out."""
    indices = np.array([columns.get(term, -1) for row in rows for term in row], np.int32)
    values = np.array([value for row in rows for value in row.values()], np.float32)
    numbers = np.repeat(np.arange(len(rows), dtype=np.int32), [len(row) for row in rows])
    known = indices >= 0
    return sparse.csr_array((values[known], (numbers[known], indices[known])), (len(rows), len(columns)))


def word_matrix(rows: Iterable[Words], columns: Mapping[str, int]) -> sparse.csr_array:
    """Ones for the content words that each row has."""
    return term_matrix([dict.fromkeys(filter(is_content, row), 1) for row in rows], columns)
