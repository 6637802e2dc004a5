"""Digests of the code that a rule runs. Snakemake alone misses edits to imported modules."""

import hashlib
import re
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
# Ruff keeps imports in this one form, and a pattern reads them far faster than a parser would.
_IMPORT = re.compile(r"^ *from veg2vec([\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
_ASSET_FOLDERS = ("templates", "static")


def code_digest(*modules: str) -> str:
    """Digest these veg2vec modules, all that they import in turn, and the page assets beside them."""
    seen: set[Path] = set()
    pending = [_source(module) for module in modules]
    while pending:
        if (path := pending.pop()) not in seen:
            seen.add(path)
            pending += _dependencies(path)
    return hashlib.sha256(b"".join(map(_file_digest, sorted(seen)))).hexdigest()[:16]


def imported_modules(source: str) -> list[str]:
    """The veg2vec modules that some Python source imports, named from the package down."""
    candidates = []
    for package, names in _IMPORT.findall(source):
        candidates += [package, *(f"{package}.{name}" for name in re.findall(r"\b[a-z_0-9]+\b", names))]
    return [module for module in candidates if module and _source(module).is_file()]


@cache
def _source(module: str) -> Path:
    path = PACKAGE.joinpath(*module.split("."))
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


@cache
def _dependencies(path: Path) -> list[Path]:
    if path.suffix != ".py":
        return []
    assets = [asset for name in _ASSET_FOLDERS for asset in (path.parent / name).rglob("*.*")]
    return [*map(_source, imported_modules(path.read_text("utf-8"))), *assets]


@cache
def _file_digest(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()
