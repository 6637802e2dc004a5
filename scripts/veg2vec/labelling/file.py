"""Adds labels to the end of a user's file, in that file's own layout, and leaves its earlier bytes alone."""

import csv
import io
import os
from collections.abc import Iterable, Mapping
from itertools import product
from pathlib import Path

from filelock import FileLock

from veg2vec.errors import InputError
from veg2vec.relevance.labels import PAPER_COLUMNS, VERDICT_COLUMN
from veg2vec.tables.files import GZIP_MAGIC, read_lines
from veg2vec.tables.reader import is_total, match_columns
from veg2vec.tables.rows import HEADER_ROWS
from veg2vec.tables.writer import as_literal

_NEW_FILE = {".csv": "pmid,id,label\n", ".txt": "pmid,id,label\n", ".tsv": "pmid\tid\tlabel\n"}


class LabelFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = FileLock(path.with_name(f".{path.name}.lock"))
        self._added: list[tuple[int, bytes]] = []
        if path.suffix.lower() not in _NEW_FILE:
            raise self._cannot_extend()
        self._new_header = _NEW_FILE[path.suffix.lower()]
        self._separator, self.columns = self._layout()

    @property
    def is_blank(self) -> bool:
        return not self.path.exists() or not self.path.stat().st_size

    def add(self, rows: Iterable[Mapping[str, str]]) -> None:
        lines = io.StringIO()
        cells = ([as_literal(row.get(column, "")) for column in self.columns] for row in rows)
        csv.writer(lines, delimiter=self._separator, lineterminator="\n").writerows(cells)
        with self._lock:
            before = b"" if self.is_blank else self.path.read_bytes()
            start = self._new_header if not before else "" if before.endswith((b"\n", b"\r")) else "\n"
            added = lines.getvalue().encode()
            with self.path.open("ab") as file:
                file.write(start.encode() + added)
                file.flush()
                os.fsync(file.fileno())
            self._added.append((len(before) + len(start), added))

    def undo(self) -> None:
        """Take back the last rows that this object added."""
        offset, added = self._added.pop()
        with self._lock:
            if self.path.read_bytes()[offset:] != added:
                raise InputError(f"{self.path} has changed since that label was saved; correct it in the file")
            os.truncate(self.path, offset)

    def _layout(self) -> tuple[str, list[str]]:
        """The separator, and each column's name where it is one that labels are read from."""
        if not self.is_blank and self.path.read_bytes().startswith(GZIP_MAGIC):
            raise self._cannot_extend()
        lines = [self._new_header] if self.is_blank else list(read_lines(self.path))
        for line, separator in product(lines[:HEADER_ROWS], ",;\t"):
            header = _cells(line, separator)
            places = match_columns(header, VERDICT_COLUMN | PAPER_COLUMNS)
            if "label" in places and PAPER_COLUMNS.keys() & places.keys():
                if is_total(_cells(next(row for row in lines[::-1] if row.strip(f'{separator}" \n')), separator)):
                    raise InputError(f"cannot add to {self.path} below its row of totals; delete that row")
                names = {place: name for name, place in places.items()}
                return separator, [names.get(place, "") for place in range(len(header))]
        raise self._cannot_extend()

    def _cannot_extend(self) -> InputError:
        return InputError(
            f"cannot add to {self.path}: only a CSV or TSV file with columns 'pmid' (or 'id') and 'label' "
            "can grow; give a new one with --labels, and list both under relevance.labels"
        )


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
