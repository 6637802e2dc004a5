"""Reads analogy and word-pair files, which by convention have no header."""

import csv
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from veg2vec.errors import InputError
from veg2vec.tables.cells import as_numbers
from veg2vec.tables.files import read_lines

TERMS = ["a", "b", "c", "d"]
_MOST_TITLE_LINES = 5


def read_analogies(path: Path) -> pd.DataFrame:
    """Questions "a is to b as c is to d", with their `section`."""
    rows: list[list[str]] = []
    section = ""
    for number, line in _content_lines(path):
        if line.startswith(":"):
            section = line.strip(": \t,;")
        elif terms := _fields(line, len(TERMS)):
            rows.append([section, *terms])
        elif rows or number > _MOST_TITLE_LINES:
            raise InputError(f"{path}, line {number}: expected four terms or ': section', got {line[:60]!r}")
    if not rows:
        raise InputError(f"{path} holds no analogies; write four terms per line")
    return pd.DataFrame(rows, columns=["section", *TERMS])


def read_word_pairs(path: Path) -> pd.DataFrame:
    """Terms `a` and `b` with their `rating`."""
    rows: dict[int, list[str]] = {}
    for number, line in _content_lines(path):
        fields = _fields(line, 3)
        if fields and not any(map(str.isalpha, fields[2])):
            rows[number] = fields
        elif rows or number > _MOST_TITLE_LINES:
            raise InputError(f"{path}, line {number}: expected two terms and a rating, got {line[:60]!r}")
    if not rows:
        raise InputError(f"{path} holds no word pairs; write two terms and a rating per line")
    pairs = pd.DataFrame.from_dict(rows, orient="index", columns=["a", "b", "rating"])
    pairs.attrs["path"] = str(path)
    return pairs.assign(rating=as_numbers(pairs["rating"])).dropna()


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
