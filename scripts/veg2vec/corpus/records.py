"""What every reader yields, and the table that the records become."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from urllib.parse import unquote

import pyarrow as pa

ABSTRACTS = pa.schema(
    {
        "id": pa.string(),
        "pmid": pa.int64(),
        "doi": pa.string(),
        "title": pa.string(),
        "abstract": pa.string(),
        "year": pa.int32(),
        "journal": pa.string(),
        "mesh": pa.list_(pa.string()),
        "publication_types": pa.list_(pa.string()),
        "retracted": pa.bool_(),
    }
)

_YEAR = re.compile(r"(?<![0-9])(1[6-9][0-9]{2}|20[0-9]{2})(?:[01][0-9][0-3][0-9])?(?![0-9])")
_DOI = re.compile(r"10\.[0-9]{4,9}/\S+")
_RETRACTED_TITLE = re.compile(r"\[?(?:RETRACTED\b|Retracted(?: [Aa]rticle)? ?[:\]])")
_RETRACTED_TYPES = ("retracted publication", "retracted")
_PUBMED_LINK = re.compile(r"(?:pubmed\.ncbi\.nlm\.nih\.gov|ncbi\.nlm\.nih\.gov/pubmed)/([0-9]{1,9})\b")


class Kind(IntEnum):
    PAPER = 0
    MEDLINE = 1
    """A paper as NLM publishes it, where a later record of the same PMID replaces an earlier one."""
    UNAVAILABLE = 2
    """A PMID that PubMed was asked for and did not return."""
    DELETION = 3
    RETRACTION = 4
    """Like a deletion, this is no paper but news of one: a notice has retracted this PMID."""


@dataclass(slots=True)
class Record:
    kind: Kind = Kind.PAPER
    id: str | None = None
    pmid: int | None = None
    doi: str | None = None
    title: str = ""
    abstract: str = ""
    year: int | None = None
    journal: str = ""
    mesh: Sequence[str] = ()
    publication_types: Sequence[str] = ()
    retracted: bool = False
    version: int = 1
    revised: int = 0
    """The day of NLM's last revision, as the number YYYYMMDD."""

    @property
    def is_retracted(self) -> bool:
        """By a link to the notice, by the publication type, or by the publisher's mark on the title."""
        by_type = any(kind.lower() in _RETRACTED_TYPES for kind in self.publication_types)
        return self.retracted or by_type or bool(_RETRACTED_TITLE.match(self.title))


def earliest_year(*dates: str | None) -> int | None:
    """The earliest of each date's first four-digit year."""
    return min((int(found[1]) for date in dates if date and (found := _YEAR.search(date))), default=None)


def plain_doi(text: str | None) -> str | None:
    """A DOI in lower case, without the prefix or link around it."""
    found = _DOI.search(unquote(text)) if text else None
    return found[0].lower().rstrip(".,;") if found else None


def linked_pmid(text: str) -> int | None:
    found = _PUBMED_LINK.search(text)
    return int(found[1]) if found else None


def whole_number(text: str | None) -> int | None:
    text = (text or "").strip()
    return int(text) if text.isdecimal() and len(text) < 10 else None


def one_line(text: str) -> str:
    text = unicodedata.normalize("NFC", text)
    return text.strip() if text.isprintable() and "  " not in text else " ".join(text.split())
