"""Finds the paths in a config that lead to no file."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

from veg2vec.config.base import PATH, Section
from veg2vec.errors import InputError


def missing_paths(config: Section) -> dict[str, str]:
    """Each such path, with its key. Some are globs or names of models, so only a job's need makes one a fault."""
    return {path: key for key, path in _given_paths(config) if not Path(path).exists()}


def refuse_missing(key: str, path: str) -> None:
    place = "" if Path(path).is_absolute() else f" in {Path.cwd()}"
    raise InputError(f"config {key}: there is no '{path}'{place}")


def _given_paths(section: Section, heading: str = "") -> Iterator[tuple[str, str]]:
    for name, field in type(section).model_fields.items():
        value = getattr(section, name)
        if isinstance(value, Section):
            yield from _given_paths(value, f"{heading}{name}.")
        elif value != field.default and any(map(_takes_paths, [field.annotation, *field.metadata])):
            items = value if isinstance(value, list) else [value]
            yield from ((heading + name, item) for item in items if isinstance(item, str))


def _takes_paths(annotation: Any) -> bool:
    return annotation is PATH or any(map(_takes_paths, get_args(annotation)))
