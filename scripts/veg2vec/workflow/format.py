"""The version of a results folder's layout, which the first job records and every reader checks."""

from pathlib import Path
from uuid import uuid4

from veg2vec.errors import InputError

FORMAT = 1
"""Raise this when the queries can no longer read the frozen results among the tests."""

_FILE = "format.txt"


def record_format(results: Path) -> None:
    if not (results / _FILE).exists():
        partial = results / f".{_FILE}.{uuid4()}"
        try:
            partial.write_text(f"{FORMAT}\n")
            partial.replace(results / _FILE)
        finally:
            partial.unlink(missing_ok=True)


def check_format(results: Path) -> None:
    """A folder without the record passes, since people copy out only the parts that they need."""
    if not (results / _FILE).is_file():
        return
    found = (results / _FILE).read_bytes().strip()
    if not found.isdigit():
        raise InputError(f"{results / _FILE} should hold the number of the results' format, such as {FORMAT}")
    if int(found) != FORMAT:
        remedy = "upgrade veg2vec" if int(found) > FORMAT else "move that folder away and run the workflow again"
        raise InputError(f"{results} has format {int(found)}, and this veg2vec reads format {FORMAT}; {remedy}")
