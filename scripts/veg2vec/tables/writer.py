"""Writes a table for people to open in a spreadsheet, where text must never run as a formula."""

import re
from pathlib import Path
from typing import Any

import pandas as pd

from veg2vec.tables.files import replacing

_FORMULA = re.compile(r"\s*'*[=+\-@]")


def write_table(table: pd.DataFrame, path: Path) -> None:
    """Write xlsx, TSV or CSV, by the path's suffix and without the index. `read_table` gets the text back."""
    suffix = path.suffix.lower()
    with replacing(path) as partial:
        if suffix == ".xlsx":
            _write_workbook(table, partial)
        else:
            safe = table.rename(columns=as_literal).apply(_literal_column)
            # Without the byte-order mark, Excel reads the file in a legacy encoding.
            safe.to_csv(partial, sep="\t" if suffix == ".tsv" else ",", index=False, encoding="utf-8-sig")


def _literal_column(column: "pd.Series[Any]") -> "pd.Series[Any]":
    return column if pd.api.types.is_numeric_dtype(column) else column.map(as_literal)


def as_literal(value: object) -> object:
    """A cell for a CSV file, with an apostrophe before text that a spreadsheet would run."""
    return f"'{value.lstrip()}" if isinstance(value, str) and _FORMULA.match(value) else value


def _write_workbook(table: pd.DataFrame, path: Path) -> None:
    from openpyxl import Workbook  # Slow to import, and most tables are text.
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()
    sheet.freeze_panes = "A2"

    def cell(value: object) -> object:
        if not isinstance(value, str):
            return value
        text = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", value))
        text.data_type = "s"
        return text

    rows = table.astype(object).where(table.notna(), None).itertuples(index=False)
    for row in (tuple(table.columns), *rows):
        sheet.append([cell(value) for value in row])
    workbook.save(path)
