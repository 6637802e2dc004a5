"""Reads a user's CSV, TSV, xlsx or Parquet file into text columns with canonical names."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from veg2vec.errors import InputError
from veg2vec.tables.files import open_bytes
from veg2vec.tables.rows import HEADER_ROWS, QuotingError, Reading, Rows, text_readings, workbook_readings

Aliases = Mapping[str, Sequence[str]]
"""Each canonical column name, with the other names that it goes by, in order of preference."""

CHUNK_ROWS = 20_000


def read_table(
    path: Path | str, required: Aliases, optional: Aliases | None = None, *, others: bool = False
) -> pd.DataFrame:
    """Stripped strings, indexed by line number, with "" for empty cells and absent optional columns.

    Names match whatever their case, spacing and punctuation. Rows above the header, empty rows and a last "Total" are
    skipped, and a Parquet list is joined by "; ". `others` keeps the remaining columns under their own names.
    `attrs` holds the file's `path` and the canonical columns that were `found`.
    """
    return pd.concat(read_chunks(path, required, optional, others=others))


def read_chunks(
    path: Path | str, required: Aliases, optional: Aliases | None = None, *, others: bool = False
) -> Iterator[pd.DataFrame]:
    """`read_table` in pieces of bounded size. There is always at least one."""
    path = Path(path)
    wanted = _Wanted(path, required, {**required, **(optional or {})}, others)
    with open_bytes(path) as file:
        magic = file.read(4)
    if magic == b"PAR1":
        return _parquet_chunks(wanted)
    if magic == b"\xd0\xcf\x11\xe0":
        raise InputError(f"{path} is an old or password-protected Excel file; save it as xlsx or CSV")
    if magic == b"PK\x03\x04":
        return _row_chunks(wanted, workbook_readings(path), delimited=False)
    return _row_chunks(wanted, text_readings(path), delimited=True)


@dataclass(frozen=True)
class _Wanted:
    path: Path
    required: Aliases
    columns: Aliases
    others: bool

    def match(self, header: Sequence[str]) -> dict[str, int]:
        return match_columns(header, self.columns)

    def fit(self, header: Sequence[str]) -> tuple[int, int, int]:
        """How much a row looks like the header. Its width decides only when no name is known."""
        found = self.match(header)
        width = 0 if found else sum(bool(cell.strip()) for cell in header)
        return len(found.keys() & self.required.keys()), len(found), width

    def is_rival(self, row: Sequence[str], header: Sequence[str]) -> bool:
        """Whether `row` could head more of the same table. One known word alone may be a mere heading."""
        found = self.match(row).keys()
        is_enough = bool(self.required) and len(found) > 1
        return found >= self.required.keys() and (is_enough or found == self.match(header).keys())

    def locate(self, header: Sequence[str]) -> dict[str, int]:
        found = self.match(header)
        for column, aliases in self.required.items():
            if column not in found:
                names = " or ".join(f"'{name}'" for name in dict.fromkeys((column, *aliases)))
                seen = ", ".join(" ".join(name.split()) for name in header if name.strip())
                raise InputError(f"{self.path} has no column named {names}; its columns are: {seen[:200]}")
        keys = [column_key(name) for name in header]
        for position in found.values():
            if keys.count(keys[position]) > 1:
                raise InputError(f"{self.path} has two columns named '{header[position].strip()}'; keep one")
        if self.others:
            unused = ((name.strip(), at) for at, name in enumerate(header) if at not in found.values())
            found |= {name: at for name, at in unused if name and name not in self.columns}
        return found

    def frame(self, lines: Sequence[int], cells: Mapping[str, pa.Array]) -> pd.DataFrame:
        blank = pa.repeat("", len(lines))
        columns = dict.fromkeys(self.columns, blank) | {name: _clean(text) for name, text in cells.items()}
        table: pd.DataFrame = pa.table(columns).to_pandas()
        table.index = pd.Index(np.asarray(lines, np.int64), name="line")
        table.attrs = {"path": str(self.path), "found": [name for name in self.columns if name in cells]}
        return table


def match_columns(header: Sequence[str], columns: Aliases) -> dict[str, int]:
    """The position of each of the `columns` that the header has."""
    keys = [column_key(name) for name in header]
    found = {}
    for column, aliases in columns.items():
        if present := [key for key in map(column_key, (column, *aliases)) if key in keys]:
            found[column] = keys.index(present[0])
    return found


@lru_cache(maxsize=1024)
def column_key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


def _clean(text: pa.Array) -> pa.Array:
    text = pc.utf8_trim_whitespace(pc.replace_substring(text.fill_null(""), "\N{NO-BREAK SPACE}", " "))
    if pc.any(pc.match_substring_regex(text, "[\u0300-\u036f]")).as_py():
        text = pa.array([unicodedata.normalize("NFC", cell) for cell in text.to_pylist()])
    if pc.any(pc.starts_with(text, "'")).as_py():
        # The apostrophe is how `write_table` and spreadsheets mark text that looks like a formula.
        return pc.replace_substring_regex(text, r"^'('*[=+\-@])", r"\1")
    return text


def _find_header(wanted: _Wanted, readings: list[Reading], delimited: bool) -> tuple[Reading, int, list[str]]:
    """Of all separators or sheets, and of their first rows, the first that names the most columns."""
    candidates = []
    for reading in readings:
        with suppress(QuotingError):
            for line, row in islice(reading(), HEADER_ROWS):
                if "".join(row).strip():
                    candidates.append((reading, line, row))
    if not candidates:
        raise InputError(f"{wanted.path} is empty, or its first quote is never closed")
    best = max(candidates, key=lambda candidate: wanted.fit(candidate[2]))
    twins = {reading for reading, _, row in candidates if wanted.is_rival(row, best[2])}
    if not delimited and len(twins) > 1:
        raise InputError(f"{wanted.path} has such a table on {len(twins)} sheets; put all its rows on one sheet")
    return best


def _row_chunks(wanted: _Wanted, readings: list[Reading], delimited: bool) -> Iterator[pd.DataFrame]:
    reading, header_line, header = _find_header(wanted, readings, delimited)
    positions, width = wanted.locate(header), len(header)
    rows = _without_total(item for item in reading() if item[0] > header_line and "".join(item[1]).strip())
    while True:
        lines = []
        columns: list[tuple[int, list[str]]] = [(position, []) for position in positions.values()]
        for line, row in islice(rows, CHUNK_ROWS):
            if len(row) < width:
                row += [""] * (width - len(row))
            elif len(row) > width and delimited and "".join(row[width:]).strip():
                raise InputError(
                    f"{wanted.path}, line {line}: {len(row)} cells under a header of {width}; "
                    "put quotes around text that holds the separator"
                )
            lines.append(line)
            for position, cells in columns:
                cells.append(row[position])
        arrays = (pa.array(cells, pa.string()) for _, cells in columns)
        yield wanted.frame(lines, dict(zip(positions, arrays, strict=True)))
        if len(lines) < CHUNK_ROWS:
            return


def _without_total(rows: Rows) -> Rows:
    """Drops the row of sums that a spreadsheet puts last."""
    last = None
    for row in rows:
        if last:
            yield last
        last = row
    if last and not is_total(last[1]):
        yield last


def is_total(row: Sequence[str]) -> bool:
    return column_key(next(filter(str.strip, row), "")) in ("total", "totals", "grandtotal")


def _parquet_chunks(wanted: _Wanted) -> Iterator[pd.DataFrame]:
    try:
        with pq.ParquetFile(wanted.path, pre_buffer=False) as file:
            header = file.schema_arrow.names
            names = {column: header[position] for column, position in wanted.locate(header).items()}
            batches = file.iter_batches(CHUNK_ROWS, columns=list(dict.fromkeys(names.values())))
            line = 1
            for batch in batches if file.metadata.num_rows else [file.schema_arrow.empty_table()]:
                cells = {column: _as_text(batch[name]) for column, name in names.items()}
                yield wanted.frame(range(line, line := line + len(batch)), cells)
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"cannot read {wanted.path} as Parquet: {str(error).splitlines()[0]}") from None


def _as_text(values: pa.Array) -> pa.Array:
    if pa.types.is_nested(values.type):
        return pc.binary_join(values.cast(pa.list_(pa.string())), "; ")
    if pa.types.is_floating(values.type):
        values = pc.if_else(pc.is_nan(values), None, values)
    return values.cast(pa.string())
