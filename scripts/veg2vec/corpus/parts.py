"""A part holds one source's records, tidied alike whatever their format, with keys to match them."""

import hashlib
import html
import re
import string
import unicodedata
from collections.abc import Iterable
from dataclasses import fields
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from veg2vec.corpus.records import ABSTRACTS, Kind, Record, one_line

# Small, so that a query can read a few abstracts without unpacking many others.
ROW_GROUP = 2_000
PART = pa.schema(
    [
        *ABSTRACTS,
        ("kind", pa.int8()),
        ("version", pa.int32()),
        ("revised", pa.int32()),
        ("doi_key", pa.int64()),
        ("title_key", pa.int64()),
        ("text_key", pa.int64()),
        ("detail", pa.int8()),
    ]
)
"""A key is 0 where there is nothing to match, so a `text_key` of 0 means that there is no abstract."""

_PLACEHOLDER = re.compile(
    r"\W*(?:n/?a|nan|null|none|unknown|no abstract(?: is)?(?: available| provided)?(?: for this article)?"
    r"|(?:abstract )?(?:not |un)available)\W*",
    re.IGNORECASE,
)
_INLINE_TAG = re.compile(r"</?(?:jats:)?(?:i|b|u|em|strong|italic|bold|sub|sup|inf)>", re.IGNORECASE)
_BLOCK_TAG = re.compile(r"</?(?:jats:)?(?:p|br|h[1-6]|sec|title|div) ?/?>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w+;")
_NOT_ALPHANUMERIC = (string.punctuation + string.whitespace).encode()
_TYPOGRAPHY = re.compile("[\u0300-\u036f\u2010-\u201f\u2212]")
# Below these lengths, different papers share a title ("Editorial") or an abstract ("See the full text").
_TELLING_TITLE, _TELLING_ABSTRACT = 30, 200


def write_part(records: Iterable[Record], path: Path) -> None:
    tidied = map(_tidy, records)
    with pq.ParquetWriter(path, PART, compression="lz4", use_dictionary=False) as writer:
        while batch := list(islice(tidied, ROW_GROUP)):
            columns = {field.name: [getattr(row, field.name) for row in batch] for field in fields(Record)}
            titles = [_letters(row.title) for row in batch]
            columns["doi_key"] = [_key(row.doi.encode()) if row.doi else 0 for row in batch]
            columns["title_key"] = [_key(title) if len(title) >= _TELLING_TITLE else 0 for title in titles]
            columns["text_key"] = list(map(_text_key, titles, columns["abstract"]))
            columns["detail"] = [2 * bool(row.mesh) + bool(row.title) for row in batch]
            writer.write_table(pa.table(columns, PART))


def _tidy(record: Record) -> Record:
    if record.kind != Kind.MEDLINE:
        record.title, record.abstract = _without_html(record.title), _without_html(record.abstract)
    record.title, record.abstract, record.journal = map(one_line, (record.title, record.abstract, record.journal))
    if len(record.abstract) < 50 and _PLACEHOLDER.fullmatch(record.abstract):
        record.abstract = ""
    record.mesh = [heading.partition("/")[0].strip("* ") for heading in record.mesh]
    record.retracted = record.is_retracted
    return record


def _without_html(text: str) -> str:
    """Only known tags and whole entities go, so `p<0.05` and `R&D` stay."""
    if "<" in text:
        text = _BLOCK_TAG.sub(" ", _INLINE_TAG.sub("", text))
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def _letters(text: str) -> bytes:
    """What stays the same when another database spaces, capitalises or punctuates a text."""
    if not text.isascii():
        text = _TYPOGRAPHY.sub("", unicodedata.normalize("NFKD", text))
    return text.encode().lower().translate(None, _NOT_ALPHANUMERIC)


def _text_key(title: bytes, abstract: str) -> int:
    if not abstract:
        return 0
    letters = _letters(abstract)
    return _key(letters if len(letters) >= _TELLING_ABSTRACT else title + letters)


def _key(content: bytes) -> int:
    return int.from_bytes(hashlib.sha256(content).digest()[:8], signed=True)
