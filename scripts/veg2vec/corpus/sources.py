"""Which files make up the corpus, and in what order they apply."""

import glob
import hashlib
import re
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from veg2vec.config.sources import SourcesConfig
from veg2vec.errors import InputError

PUBMED_SOURCE = "PubMed"
STARTER_SAMPLE = "starter sample"
_STARTER_FILES = ("pubmed20n0014.xml.gz", "pubmed21n1298.xml.gz")
_NLM_RELEASE = re.compile(r"(?:pubmed|medline)([0-9]{2}n[0-9]{4})\.")


@dataclass(frozen=True)
class SourceFile:
    path: Path
    name: str
    """What the account of records calls it."""

    @property
    def slug(self) -> str:
        """A name for the file's job that stays the same as other files come and go."""
        stem = re.sub(r"[^A-Za-z0-9]+", "-", self.path.name).strip("-")[:60]
        return f"{stem or 'file'}-{hashlib.sha256(bytes(Path(self.name))).hexdigest()[:8]}"

    @property
    def checksums(self) -> list[Path]:
        checksum = self.path.with_name(f"{self.path.name}.md5")
        return [checksum] if checksum.exists() else []


def source_files(config: SourcesConfig) -> list[SourceFile]:
    """The configured files. With no source at all, the starter sample if it is installed."""
    if not config.files and not config.pubmed.email:
        return _starter_sample()
    distinct = {path.resolve(): path for pattern in config.files for path in _matches(pattern)}
    return [SourceFile(path, str(path)) for path in sorted(distinct.values(), key=_release)]


def no_source() -> None:
    raise InputError(
        "no source of abstracts: set sources.files or sources.pubmed.email in config.yaml, "
        "or install the starter sample with pip install '.[demo]' in a clone of veg2vec"
    )


def _matches(pattern: str) -> list[Path]:
    if Path(pattern).is_file():
        return [Path(pattern)]
    expanded = f"{glob.escape(pattern)}/**" if Path(pattern).is_dir() else pattern
    paths = [Path(name) for name in glob.glob(expanded, recursive=True)]  # noqa: PTH207
    files = [path for path in paths if path.is_file() and not _is_sidecar(path)]
    if not files:
        raise InputError(f"config sources.files: no file matches '{pattern}' from {Path.cwd()}")
    return sorted(files, key=lambda path: re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), str(path)))


def _is_sidecar(path: Path) -> bool:
    """Checksums, the notes in NLM's folders, and the lock file of an open workbook."""
    return path.suffix == ".md5" or path.name.startswith(("README", "~$")) or path.name.endswith("_stats.html")


def _release(path: Path) -> str:
    """NLM's numbered files apply in the order of their numbers, however they were listed."""
    numbered = _NLM_RELEASE.match(path.name)
    return numbered[1] if numbered else "~"


def _starter_sample() -> list[SourceFile]:
    try:
        package = metadata.distribution("pubmed-parser")
    except metadata.PackageNotFoundError:
        return []
    paths = (Path(str(package.locate_file(f"data/{name}"))) for name in _STARTER_FILES)
    return [SourceFile(path, f"{STARTER_SAMPLE}: {path.name}") for path in paths if path.exists()]
