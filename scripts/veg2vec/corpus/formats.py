"""Knows a file's format by its content, whatever its name, and hands it to the right reader."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from veg2vec.corpus.abstract_text import LAST_LINE, read_abstract_text
from veg2vec.corpus.parts import write_part
from veg2vec.corpus.pubmed_xml import read_xml
from veg2vec.corpus.records import Record
from veg2vec.corpus.tagged import MEDLINE_START, RIS_START, read_medline, read_ris
from veg2vec.errors import InputError
from veg2vec.tables.files import open_bytes, read_lines

_HEAD_BYTES = 2**18
_JSON_START = re.compile(r'\[?\s*\{\s*("|$)')


def read_source(path: Path, checksums: Sequence[Path], part: Path) -> None:
    """Write the file's records to `part`, once it has matched its MD5 file if it has one."""
    for checksum in checksums:
        _check_md5(path, checksum)
    write_part(read_records(path), part)


def read_records(path: Path) -> Iterator[Record]:
    with open_bytes(path) as file:
        head = file.read(_HEAD_BYTES).decode("utf-8-sig", errors="replace").lstrip()
    if not head:
        raise InputError(f"{path} is empty")
    if head.startswith("<"):
        return _read_xml_file(path)
    lines = [] if head.startswith(("PAR1", "PK\x03\x04")) else head.splitlines()
    if any(map(MEDLINE_START.match, lines[:20])):
        return read_medline(path)
    if any(map(RIS_START.match, lines[:20])):
        return read_ris(path)
    if any(map(LAST_LINE.match, lines)) and not re.search(r"(?i)abstract\"?[,;\t]|[,;\t]\"?abstract", lines[0]):
        return read_abstract_text(path)
    # Imported last because pandas takes longer to load than a small file takes to read.
    from veg2vec.corpus.tabular import PMID_LIST_ADVICE, read_json_lines, read_tabular

    if re.fullmatch(r"(?i)(pmids?)?[0-9\s,]+", head):
        raise InputError(f"{path} is a list of PMIDs; {PMID_LIST_ADVICE}")
    return read_json_lines(path) if any(map(_JSON_START.match, lines[:3])) else read_tabular(path)


def _read_xml_file(path: Path) -> Iterator[Record]:
    with open_bytes(path) as file:
        yield from read_xml(file, str(path))


def _check_md5(path: Path, checksum: Path) -> None:
    expected = re.findall(r"\b[0-9a-f]{32}\b", "".join(read_lines(checksum)).lower())
    with path.open("rb") as file:
        actual = hashlib.file_digest(file, lambda: hashlib.md5(usedforsecurity=False)).hexdigest()
    if actual not in expected:
        raise InputError(f"{path} does not match the MD5 sum in {checksum.name}; download both again")
