"""Opens users' files, plain or gzipped, and names the cause when one cannot be read."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from veg2vec.errors import InputError

GZIP_MAGIC = b"\x1f\x8b"
MAX_RECORD_BYTES = 16 * 2**20
TOO_LARGE = f"is past the limit of {MAX_RECORD_BYTES >> 20} MB"


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """Gzip is known by its content, because browsers unpack downloads without renaming them."""
    try:
        with path.open("rb") as file:
            yield cast(IO[bytes], gzip.GzipFile(fileobj=file)) if file.peek().startswith(GZIP_MAGIC) else file
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise InputError(f"{path} is a cut-off or damaged gzip file; download it again") from None
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def read_lines(path: Path) -> Iterator[str]:
    """The lines of a UTF-8 file, each ending in a plain newline."""
    with open_bytes(path) as file, io.TextIOWrapper(file, "utf-8-sig") as text:
        try:
            while line := text.readline(MAX_RECORD_BYTES):
                if len(line) == MAX_RECORD_BYTES:
                    raise InputError(f"{path}: a line {TOO_LARGE}")
                yield line
        except UnicodeDecodeError:
            raise InputError(f"{path} is not UTF-8 text; save it again with the UTF-8 encoding") from None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A hidden path to write to, which replaces `path` only once it is complete."""
    partial = path.with_name(f".partial-{path.name}")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
