"""Adds labels to the end of a user's file, in that file's own layout, and leaves its earlier bytes alone."""

import csv
import io
import os
from collections.abc import Iterable, Mapping
from itertools import islice, product
from pathlib import Path

from filelock import FileLock

from veg2vec.errors import InputError
from veg2vec.tables.files import read_lines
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
        lines = [self._new_header] if self.is_blank else islice(read_lines(self.path), HEADER_ROWS)
        for line, separator in product(lines, ",;\t"):
            columns = [name.strip(' "\n').lower() for name in line.split(separator)]
            if "label" in columns and {"pmid", "id"} & set(columns):
                return separator, columns
        raise self._cannot_extend()

    def _cannot_extend(self) -> InputError:
        return InputError(
            f"cannot add to {self.path}: only a CSV or TSV file with columns 'pmid' (or 'id') and 'label' "
            "can grow; give a new one with --labels, and list both under relevance.labels"
        )
