"""Reads the two tagged formats of reference managers: MEDLINE (.nbib) and RIS."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import rispy
from Bio import Medline

from veg2vec.corpus.records import Kind, Record, earliest_year, linked_pmid, plain_doi, whole_number
from veg2vec.errors import InputError
from veg2vec.tables.files import MAX_RECORD_BYTES, TOO_LARGE, read_lines

MEDLINE_START = re.compile(r"PMID- *[0-9]")
RIS_START = re.compile(r"TY  - ")
_RIS_TAGS = (
    *("TI", "T1", "AB", "N2", "PY", "Y1", "DA", "ET", "JF", "T2", "JO", "JA", "J2", "M3"),
    *("DO", "UR", "L2", "AN", "PM", "C2", "U2", "DB", "DP", "N1"),
)
# Copying through a web page or a word processor changes the spaces and the dash after a tag.
_RETYPED_TAG = re.compile(r"^(?=.{4}[-–—])([A-Z][A-Z0-9]{1,3})\s*[-–—][ \xa0]?")
_MEDLINE_LINE = re.compile(r"[A-Z][A-Z0-9 ]{3}-| {6}")


def line_groups(path: Path, start: re.Pattern[str]) -> Iterator[tuple[int, list[str]]]:
    """The lines of each record, with the number of its first. Text before the first record is skipped."""
    first, size = 0, 0
    lines: list[str] = []
    for number, line in enumerate(read_lines(path), start=1):
        line = line.lstrip("\ufeff")  # Files that were joined keep their byte-order marks.
        if not line.isascii():
            line = _RETYPED_TAG.sub(lambda tag: f"{tag[1]:4}- ", line)
        if start.match(line):
            if lines:
                yield first, lines
            first, size, lines = number, 0, []
        if first and not line.startswith("```"):
            lines.append(line)
            if (size := size + len(line)) > MAX_RECORD_BYTES:
                raise InputError(f"{path}, line {first}: a record {TOO_LARGE}")
    if lines:
        yield first, lines


def read_medline(path: Path) -> Iterator[Record]:
    for _, lines in line_groups(path, MEDLINE_START):
        # Biopython would end the record at an empty line, and take a rewrapped line for a new field.
        tidy = (line if _MEDLINE_LINE.match(line) else f"      {line}" for line in lines if line.strip())
        fields: Any = Medline.read(tidy)
        yield _medline_record(fields)
        for pmid in re.findall(r"PMID: ([0-9]{1,9})\b", _joined(fields, "ROF")):
            yield Record(Kind.RETRACTION, pmid=int(pmid))


def _medline_record(fields: dict[str, Any]) -> Record:
    doi = re.search(r"(?<!\S)(\S+) +\[doi\]", _joined(fields, "AID", "LID"))
    return Record(
        Kind.MEDLINE,
        pmid=whole_number(fields["PMID"].partition(" ")[0]),
        revised=whole_number(_joined(fields, "LR")[-8:]) or 0,
        doi=plain_doi(doi[1]) if doi else None,
        title=_first(fields, "TI", "BTI", "TT"),
        abstract=_first(fields, "AB"),
        year=earliest_year(_first(fields, "CTDT", "DP"), _first(fields, "DEP")),
        journal=_first(fields, "JT", "BTI", "TA"),
        mesh=fields.get("MH", ()),
        publication_types=fields.get("PT", ()),
        retracted="RIN" in fields or "RRI" in fields,
    )


def read_ris(path: Path) -> Iterator[Record]:
    mapping = {tag: tag for tag in (*_RIS_TAGS, "TY", "ER", "UK")}
    for first, lines in line_groups(path, RIS_START):
        entries = rispy.loads("".join(lines), mapping=mapping, list_tags=list(_RIS_TAGS), skip_unknown_tags=True)
        if not entries:
            raise InputError(f"{path}, line {first}: the record has no closing 'ER  -'; is the file cut off?")
        fields = entries[0]
        yield Record(
            pmid=_ris_pmid(fields),
            doi=plain_doi(_joined(fields, "DO")) or plain_doi(_doi_link(fields)),
            title=_first(fields, "TI", "T1"),
            abstract=_first(fields, "AB", "N2"),
            year=earliest_year(_first(fields, "PY", "Y1", "DA"), _online_date(fields)),
            journal=_first(fields, "JF", "T2", "JO", "JA", "J2"),
            publication_types=[kind for part in ";".join(fields.get("M3", ())).split(";") if (kind := part.strip())],
        )


def _ris_pmid(fields: dict[str, Any]) -> int | None:
    """RIS has no tag for the PMID, and an accession number is one only in a record from PubMed."""
    from_pubmed = re.search("pubmed|medline|nlm", _joined(fields, "DB", "DP"), re.IGNORECASE)
    noted = re.search(r"PMID: ?([0-9]{1,9})\b", _joined(fields, "N1", "AN", "U2"))
    return (
        whole_number(_joined(fields, "PM"))
        or linked_pmid(_joined(fields, "UR", "L2"))
        or (whole_number(_joined(fields, "AN")) if from_pubmed else None)
        or (whole_number(_joined(fields, "C2")) if _joined(fields, "DB") == "Scopus" else None)
        or (int(noted[1]) if noted else None)
    )


def _doi_link(fields: dict[str, Any]) -> str | None:
    return next((link for link in _joined(fields, "UR", "L2").split() if "doi.org/" in link), None)


def _online_date(fields: dict[str, Any]) -> str | None:
    """EndNote keeps a journal article's date of online publication in the tag for a book's edition."""
    return _joined(fields, "ET") if fields["TY"] == "JOUR" else None


def _joined(fields: dict[str, Any], *tags: str) -> str:
    values = (fields[tag] for tag in tags if tag in fields)
    return " ".join(value if isinstance(value, str) else " ".join(value) for value in values).strip()


def _first(fields: dict[str, Any], *tags: str) -> str:
    return next(filter(None, (_joined(fields, tag) for tag in tags)), "")
