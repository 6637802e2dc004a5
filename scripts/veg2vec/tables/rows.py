"""The numbered rows of delimited text and of workbooks."""

import csv
import io
import re
import zipfile
from collections import deque
from collections.abc import Callable, Iterator
from datetime import datetime, time
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from veg2vec.errors import InputError
from veg2vec.tables.files import MAX_RECORD_BYTES, TOO_LARGE, read_lines

Rows = Iterator[tuple[int, list[str]]]
Reading = Callable[[], Rows]

HEADER_ROWS = 50
MAX_WORKBOOK_BYTES = 2 * 2**30
_CODE_FENCE = re.compile(r"```\w*\s*")


class QuotingError(InputError):
    """The quotes make no sense with this separator."""


def text_readings(path: Path) -> list[Reading]:
    """One way to read the file for each separator that people use."""
    return [partial(_delimited, path, ","), partial(_delimited, path, ";"), partial(_tabbed, path)]


def workbook_readings(path: Path) -> list[Reading]:
    """One way to read the workbook for each of its sheets."""
    import openpyxl  # Slow to import, and most tables are text.

    try:
        with zipfile.ZipFile(path) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_WORKBOOK_BYTES:
                raise InputError(f"{path} unpacks to more than {MAX_WORKBOOK_BYTES >> 30} GB; save it as CSV")
        content = io.BytesIO(path.read_bytes())
        workbook = openpyxl.load_workbook(content, read_only=True, data_only=True)
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError, ValueError):
        raise InputError(f"{path} is a zip archive or a damaged workbook; save it as xlsx or CSV") from None
    return [partial(_sheet, path, sheet) for sheet in workbook.worksheets]


def _delimited(path: Path, separator: str, quoted: bool = True) -> Rows:
    csv.field_size_limit(MAX_RECORD_BYTES)
    reader = csv.reader(
        read_lines(path),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    line = 1
    try:
        for row in reader:
            if len(row) != 1 or not _CODE_FENCE.fullmatch(row[0]):
                yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        problem = f"a cell {TOO_LARGE}" if "limit" in str(error) else "a quoted cell is not closed properly"
        raise QuotingError(f"{path}, line {line}: {problem}") from None


def _tabbed(path: Path) -> Rows:
    """Spreadsheets quote cells in tab-separated text, but in scripts' output a quote is just a character."""
    if not any("\t" in line for line in islice(read_lines(path), HEADER_ROWS)):
        return iter(())
    try:
        deque(_delimited(path, "\t"), maxlen=0)
    except QuotingError:
        return _delimited(path, "\t", quoted=False)
    return _delimited(path, "\t")


def _sheet(path: Path, sheet: Any) -> Rows:
    sheet.reset_dimensions()  # Some programs declare a sheet smaller than it is.
    try:
        for line, row in enumerate(sheet.iter_rows(values_only=True), start=1):
            yield line, [_cell_text(value) for value in row]
    except (zipfile.BadZipFile, SyntaxError, ValueError):
        raise InputError(f"{path}: the sheet '{sheet.title}' is damaged") from None


def _cell_text(value: object) -> str:
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else str(value)
