"""Reads analogy and word-pair files, which by convention have no header."""

import csv
import logging
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import pandas as pd

from veg2vec.errors import InputError
from veg2vec.tables.cells import MISSING, as_numbers
from veg2vec.tables.files import read_lines
from veg2vec.tables.reader import Aliases, read_table

TERMS = ["a", "b", "c", "d"]
_MOST_TITLE_LINES = 5
_TERM_COLUMNS = {term: [f"word{place}", f"term{place}"] for place, term in enumerate(TERMS, 1)}
_RATING_COLUMN = {"rating": ["score", "similarity", "mean", "human (mean)", "simlex999"]}
_NUMBER = re.compile(r"[-+−]?[\d.,]+(?:e[-+]?\d+)?", re.IGNORECASE)

logger = logging.getLogger(__name__)


def read_analogies(path: Path) -> pd.DataFrame:
    """Questions "a is to b as c is to d", with their `section`."""
    table = _headed(path, _TERM_COLUMNS, {"section": ["category"]})
    if table is None:
        table = _unheaded(path, TERMS, "four terms", lambda _: True)
    if table.empty:
        raise InputError(f"{path} holds no analogies; write four terms per line")
    return table[["section", *TERMS]].reset_index(drop=True)


def read_word_pairs(path: Path) -> pd.DataFrame:
    """Terms `a` and `b` with their `rating`. Pairs that lack one are left out."""
    pairs = _headed(path, {term: _TERM_COLUMNS[term] for term in "ab"} | _RATING_COLUMN)
    if pairs is None:
        pairs = _unheaded(path, ["a", "b", "rating"], "two terms and a rating", _is_rating)
    if pairs.empty:
        raise InputError(f"{path} holds no word pairs; write two terms and a rating per line")
    return pairs[["a", "b"]].assign(rating=as_numbers(pairs["rating"])).dropna()


def _is_rating(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell)) or cell.lower() in MISSING


def _headed(path: Path, required: Aliases, optional: Aliases | None = None) -> pd.DataFrame | None:
    """The table, if the file names its columns and has no `: section` lines."""
    with suppress(InputError):
        table = read_table(path, required, optional)
        if not table["a"].str.startswith(":").any():
            return table
    return None


def _unheaded(path: Path, columns: list[str], expected: str, may_end: Callable[[str], bool]) -> pd.DataFrame:
    rows: dict[int, list[str]] = {}
    section = ""
    for number, line in _content_lines(path):
        if line.lstrip('"').startswith(":"):
            section = line.strip(': \t,;"')
        elif (fields := _fields(line, len(columns))) and may_end(fields[-1]):
            rows[number] = [section, *fields]
        elif rows or number > _MOST_TITLE_LINES:
            raise InputError(f"{path}, line {number}: expected {expected}, got {line[:60]!r}")
        else:
            logger.warning("%s, line %d: taken for a title, since it is not %s.", path, number, expected)
    table = pd.DataFrame.from_dict(rows, orient="index", columns=["section", *columns])
    table.attrs["path"] = str(path)
    return table


def _content_lines(path: Path) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(read_lines(path), 1):
        if line.strip(' \t\n,;"') and not line.startswith("#"):
            yield number, line.strip()


def _fields(line: str, expected: int) -> list[str] | None:
    for separator in "\t;, ":
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        if len(fields := [cell.strip() for cell in cells if cell.strip()]) == expected:
            return fields
    return line.split() if len(line.split()) == expected else None
