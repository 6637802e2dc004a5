"""Recipe1M's layout: recipes in `layer1.json`, their photos' names in `layer2.json`."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import ijson

from veg2vec.errors import InputError
from veg2vec.recipes.recipe import PARTITION_SPELLINGS, Recipe, assign_partition
from veg2vec.tables.files import open_bytes

Entry = TypeVar("Entry")


def read_recipe1m(folder: Path) -> Iterator[Recipe]:
    """One recipe at a time, since the full `layer1.json` takes many gigabytes once parsed."""
    photos: dict[str, list[str]] = {}
    for recipe_id, names in _entries(folder / "layer2.json", _photo_names):
        photos.setdefault(recipe_id, []).extend(names)
    return _entries(folder / "layer1.json", lambda entry: _recipe(entry, photos, folder))


def _entries(path: Path, parse: Callable[[Any], Entry]) -> Iterator[Entry]:
    number = 0
    with open_bytes(path) as file:
        if file.read(3) != b"\xef\xbb\xbf":
            file.seek(0)
        try:
            for entry in ijson.items(file, "item"):
                number += 1
                yield parse(entry)
        except (ijson.JSONError, UnicodeDecodeError):
            raise InputError(f"{path} is cut off or not valid UTF-8 JSON, after {number} good entries") from None
        except KeyError as error:
            raise InputError(f"{path}, entry {number}: the key {error} is missing") from None
        except (TypeError, AttributeError, ValueError) as error:
            raise InputError(f"{path}, entry {number} is not in Recipe1M's layout: {error}") from None
    if not number:
        raise InputError(f"{path} must hold a list of entries, and has none")


def _photo_names(entry: Any) -> tuple[str, list[str]]:
    return str(entry["id"]), _strings(entry["images"], "id")


def _recipe(entry: Any, photos: dict[str, list[str]], folder: Path) -> Recipe:
    recipe_id, title = str(entry["id"]), " ".join((entry["title"] or "").split())
    stated = (entry.get("partition") or "").strip().lower()
    if stated and stated not in PARTITION_SPELLINGS:
        raise ValueError(f"partition '{stated}' is not train, val or test")
    partition = PARTITION_SPELLINGS[stated] if stated else assign_partition(title or recipe_id)
    return Recipe(
        id=recipe_id,
        title=title,
        ingredients=_strings(entry["ingredients"], "text"),
        instructions=_strings(entry["instructions"], "text"),
        partition=partition,
        url=str(entry.get("url") or ""),
        photos=[_locate(folder, partition, name) for name in dict.fromkeys(photos.get(recipe_id, ()))],
    )


def _strings(items: Any, key: str) -> list[str]:
    if not isinstance(items, list | None):
        raise TypeError(f"expected a list, not {items!r:.40}")
    texts = (item if isinstance(item, str) else item[key] or "" for item in items or ())
    return [text.strip() for text in texts if text.strip()]


def _locate(folder: Path, partition: str, name: str) -> Path:
    """Recipe1M's archives nest a photo under its partition and the first four characters of its name."""
    flat, nested = folder / "images" / name, Path(*name[:4], name)
    places = (
        flat,
        folder / "images" / partition / nested,
        folder / partition / nested,
        folder / "images" / nested,
    )
    return next((place for place in places if place.is_file()), flat)
