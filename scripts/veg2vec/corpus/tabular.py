"""Reads papers from tables (CSV, TSV, xlsx, Parquet, CORD-19's metadata) and from JSON Lines."""

import json
import logging
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

import pandas as pd

from veg2vec.corpus.records import Record, earliest_year, linked_pmid, plain_doi
from veg2vec.errors import InputError
from veg2vec.tables.cells import MISSING, as_flags, as_pmids, refuse
from veg2vec.tables.files import read_lines
from veg2vec.tables.reader import CHUNK_ROWS, column_key, read_chunks

COLUMNS = {
    "id": ["cord_uid"],
    "pmid": ["pubmed id", "pubmed"],
    "doi": ["DI", "doi link"],
    "title": ["article title", "document title", "TI"],
    "abstract": ["abstract text", "abstract note", "abstracts", "AB", "text", "summary", "contents"],
    "year": ["publication year", "pub year", "published year", "PY"],
    "date": ["publish time", "publication date", "pub date", "date published", "published"],
    "journal": ["journal/book", "journal title", "journal name", "source title", "publication title", "SO"],
    "mesh": ["mesh terms", "mesh headings", "MH"],
    "publication_types": ["publication type", "document type"],
    "retracted": ["is retracted"],
    "url": ["link"],
    "create date": [],
}
PMID_LIST_ADVICE = "to download its papers, list it under sources.pubmed.pmids and set sources.pubmed.email"

logger = logging.getLogger(__name__)


def read_tabular(path: Path) -> Iterator[Record]:
    try:
        first = next(chunks := read_chunks(path, {"abstract": COLUMNS["abstract"]}, COLUMNS))
    except InputError:
        first = next(chunks := read_chunks(path, {}, COLUMNS))
        if not (found := set(first.attrs["found"])):
            raise InputError(
                f"{path} has no column named 'abstract', and is not PubMed XML, MEDLINE, RIS, "
                "PubMed's 'Abstract (text)' or JSON Lines"
            ) from None
        # PubMed's own CSV is the one table that is expected to have no abstracts.
        if "abstract" in found or not {"pmid", "create date"} <= found:
            raise
        logger.warning("%s is PubMed's CSV, which has no abstracts; %s", path, PMID_LIST_ADVICE)
    yield from _records(chain([first], chunks))


def read_json_lines(path: Path) -> Iterator[Record]:
    yield from _records(_json_chunks(path))


def _records(tables: Iterator[pd.DataFrame]) -> Iterator[Record]:
    linked: set[int | None] = set()
    for table in tables:
        values = table.assign(
            pmid=as_pmids(table["pmid"]).fillna(0),
            year=_years(table),
            retracted=as_flags(table["retracted"]).fillna(False),
        )
        columns = (values[name].tolist() for name in COLUMNS)
        for own_id, pmid, doi, title, abstract, year, _, journal, mesh, types, retracted, url, _ in zip(
            *columns, strict=True
        ):
            # Search benchmarks list a paper under several ids, and their judgements need every one.
            if not pmid and (link := linked_pmid(url)) and not (own_id and link in linked):
                linked.add(pmid := link)
            yield Record(
                id=own_id or None,
                pmid=pmid or None,
                doi=plain_doi(doi),
                title=title,
                abstract=abstract,
                year=year or None,
                journal=journal,
                mesh=_items(mesh),
                publication_types=_items(types),
                retracted=retracted,
            )


def _years(table: pd.DataFrame) -> pd.Series:
    """The year column, or the date where that is empty, with 0 for neither."""
    years = pd.Series(0, table.index)
    for name in ("year", "date"):
        column = table[name][years == 0]
        # A spreadsheet's number format turns 2019 into 2,019.
        text = column.str.normalize("NFKC").str.replace(r"^([12])[,. ]([0-9]{3})(\.0+|e\+0?3)?$", r"\1\2", regex=True)
        found = text.map({cell: earliest_year(cell) or 0 for cell in text.unique()}).astype("int64")
        undated = text.str.lower().isin((*MISSING, "0", "n.d.", "in press", "unknown"))
        refuse(column, (found == 0) & ~undated, "has no four-digit year")
        years.update(found)
    return years


def _items(cell: str) -> list[str]:
    if cell.startswith(("['", '["', "[]")):  # A list, as pandas writes it to CSV.
        return [single or double for single, double in re.findall(r"'([^']+)'|\"([^\"]+)\"", cell)]
    return [item.strip() for item in cell.replace("|", ";").split(";") if item.strip()] if cell else []


def _json_chunks(path: Path) -> Iterator[pd.DataFrame]:
    lines = ((number, line) for number, line in enumerate(read_lines(path), start=1) if line.strip())
    has_abstracts = False
    while rows := {number: _json_row(line, f"{path}, line {number}") for number, line in islice(lines, CHUNK_ROWS)}:
        table = pd.DataFrame(list(rows.values()), list(rows), list(COLUMNS), dtype="str")
        has_abstracts = has_abstracts or bool(table["abstract"].notna().any())
        table.attrs["path"] = str(path)
        yield table.fillna("")
    if not has_abstracts:
        raise InputError(f"{path}: no line has an 'abstract' or 'text' field")


_JSON_KEYS = {name: [column_key(alias) for alias in (name, *aliases)] for name, aliases in COLUMNS.items()}


def _json_row(line: str, where: str) -> dict[str, str]:
    try:
        item = json.loads(line)
    except (ValueError, RecursionError):
        item = None
    if not isinstance(item, dict):
        raise InputError(f"{where} is not one whole JSON object, as every line of JSON Lines must be")
    metadata = item["metadata"] if isinstance(item.get("metadata"), dict) else {}
    fields = {column_key(key): value for key, value in (metadata | item).items()}
    present = {name: next((key for key in keys if key in fields), None) for name, keys in _JSON_KEYS.items()}
    return {name: _json_text(fields[key], name) for name, key in present.items() if key}


def _json_text(value: Any, name: str) -> str:
    if isinstance(value, list | dict):
        items = value.values() if isinstance(value, dict) else value
        return (" " if name == "abstract" else "; ").join(str(item) for item in items if item is not None)
    # JSON can escape half of a surrogate pair, which UTF-8 cannot hold.
    return "" if value is None else str(value).encode(errors="replace").decode().strip()
