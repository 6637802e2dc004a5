"""Lets a set of tables come as a folder, or as the archive that its publisher offers."""

import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import IO

from veg2vec.errors import InputError
from veg2vec.references.download import MAX_BYTES


@contextmanager
def as_folder(source: Path, is_wanted: Callable[[str], bool]) -> Iterator[Path]:
    """The folder itself, or a temporary one with the archive's wanted files and none of its subfolders."""
    if source.is_dir():
        yield source
        return
    with TemporaryDirectory() as folder:
        total = 0
        try:
            for name, size, content in _members(source, is_wanted):
                if (total := total + size) > MAX_BYTES:
                    raise InputError(f"{source} unpacks to more than the limit of {MAX_BYTES >> 30} GB")
                with content, (Path(folder) / name).open("wb") as file:
                    shutil.copyfileobj(content, file)
        except (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError):
            raise InputError(f"{source} is neither a folder nor a whole zip or tar archive") from None
        try:
            yield Path(folder)
        except InputError as error:
            raise InputError(str(error).replace(folder, str(source))) from None


def _members(archive: Path, is_wanted: Callable[[str], bool]) -> Iterator[tuple[str, int, IO[bytes]]]:
    if zipfile.is_zipfile(archive):
        with zipfile.ZipFile(archive) as zipped:
            for entry in zipped.infolist():
                if is_wanted(name := PurePosixPath(entry.filename).name):
                    yield name, entry.file_size, zipped.open(entry)
        return
    with tarfile.open(archive) as tarred:
        for member in tarred:
            name = PurePosixPath(member.name).name
            if member.isfile() and is_wanted(name) and (content := tarred.extractfile(member)):
                yield name, member.size, content
