"""Reads questions and relevance judgements, in BEIR's formats, in TREC's, or from a table."""

import html
import json
import re
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from veg2vec.errors import InputError
from veg2vec.tables.cells import as_numbers, refuse
from veg2vec.tables.files import read_lines
from veg2vec.tables.reader import read_table

_QUERY_ID = ["query id", "qid", "topic", "topic id"]
_QUERY_COLUMNS = {"id": ["_id", *_QUERY_ID, "number"], "text": ["question", "query", "title"]}
_JUDGEMENT_COLUMNS = {
    "query": _QUERY_ID,
    "document": ["corpus id", "doc id", "document id", "docno", "cord uid", "pmid", "id"],
    "score": ["relevance", "judgement", "judgment", "label", "grade"],
}
_TREC_JUDGEMENT = re.compile(r"(\S+)\s+(?:Q0|[\d.]+)\s+(\S+)\s+(-?\d+)")
# An id holds a digit, which tells this line from a header.
_TABBED_QUERY = re.compile(r"(?=\S*\d)(\S+)\t([^\t]+)")
_TOPIC_START = re.compile(r"<top(?:ic)?\b")
_TOPIC_NUMBER = re.compile(r"""number\s*=\s*["']([^"']+)|<num>\s*(?:Number:\s*)?([^\s<]+)""")
_TOPIC_FIELDS = [re.compile(rf"<{tag}>\s*(?:Topic:)?([^<]+)") for tag in ("question", "query", "title")]


def read_queries(path: Path) -> dict[str, str]:
    """The text of each question, by its id."""
    first = _first_line(path)
    if first.startswith("{"):
        found = _beir_queries(path)
    elif first.startswith("<"):
        found = _trec_topics(path)
    elif _TABBED_QUERY.fullmatch(first):
        found = _tabbed_queries(path)
    else:
        table = read_table(path, _QUERY_COLUMNS)
        found = zip(_ids(table["id"]), table["text"], strict=True)
    queries: dict[str, str] = {}
    for name, text in found:
        if queries.setdefault(name, text) != text:
            raise InputError(f"{path} has two different questions with the id '{name}'")
    if not queries:
        raise InputError(f"{path} holds no question")
    return queries


def read_judgements(path: Path) -> dict[str, dict[str, int]]:
    """For each question's id, the relevance of each judged document."""
    rows = _trec_judgements(path) if _TREC_JUDGEMENT.fullmatch(_first_line(path)) else _tabled_judgements(path)
    judgements: dict[str, dict[str, int]] = {}
    for query, document, score in rows:
        judgements.setdefault(query, {})[document] = score
    if not judgements:
        raise InputError(f"{path} holds no judgement")
    return judgements


def _first_line(path: Path) -> str:
    return "" if path.suffix.lower() in {".xlsx", ".parquet"} else next(_lines(path), (0, ""))[1]


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    return ((number, line.strip()) for number, line in enumerate(read_lines(path), 1) if line.strip())


def _beir_queries(path: Path) -> Iterator[tuple[str, str]]:
    for number, line in _lines(path):
        try:
            query = json.loads(line)
            yield str(query["_id"]), query["text"].strip()
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            raise InputError(f"{path}, line {number}: expected a JSON object with _id and text") from None


def _tabbed_queries(path: Path) -> Iterator[tuple[str, str]]:
    for number, line in _lines(path):
        if (fields := _TABBED_QUERY.fullmatch(line)) is None:
            raise InputError(f"{path}, line {number}: expected an id, a tab and a question")
        yield fields[1], fields[2]


def _trec_topics(path: Path) -> Iterator[tuple[str, str]]:
    """By pattern, because TREC's older topics never close their tags and so are not XML."""
    for position, topic in enumerate(_TOPIC_START.split("".join(read_lines(path)))[1:], 1):
        number = _TOPIC_NUMBER.search(topic)
        text = next(filter(None, (field.search(topic) for field in _TOPIC_FIELDS)), None)
        if number is None or text is None:
            raise InputError(f"{path}: topic {position} needs a number, and a question, query or title")
        yield number[1] or number[2], " ".join(html.unescape(text[1]).split())


def _trec_judgements(path: Path) -> Iterator[tuple[str, str, int]]:
    for number, line in _lines(path):
        if (fields := _TREC_JUDGEMENT.fullmatch(line)) is None:
            raise InputError(f"{path}, line {number}: expected a topic, a round, a document and its relevance")
        yield fields[1], fields[2], int(fields[3])


def _tabled_judgements(path: Path) -> Iterator[tuple[str, str, int]]:
    table = read_table(path, _JUDGEMENT_COLUMNS)
    scores = as_numbers(table["score"])
    refuse(table["score"], scores.isna() | (scores % 1 != 0), "is not a whole number")
    return zip(_ids(table["query"]), _ids(table["document"]), scores.astype(int).tolist(), strict=True)


def _ids(column: "pd.Series[str]") -> "pd.Series[str]":
    """A column of numbers that has passed through pandas may spell 7 as 7.0."""
    return column.str.removesuffix(".0") if column.str.fullmatch(r"\d+\.0").all() else column
