"""Recipes from a table with a row per photo."""

import ast
import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from veg2vec.errors import InputError
from veg2vec.recipes.recipe import PARTITION_SPELLINGS, Recipe, assign_partition
from veg2vec.tables.cells import MISSING, as_choices
from veg2vec.tables.reader import read_table

_REQUIRED = {
    "title": ["name", "recipe name", "recipe title", "recipe"],
    "ingredients": ["ingredient list"],
    "image": [
        "image path",
        "image name",
        "image file",
        "images",
        "photo",
        "photo path",
        "picture",
        "filename",
    ],
}
_OPTIONAL = {
    "id": ["recipe id"],
    "instructions": ["directions", "steps", "method"],
    "partition": ["split"],
    "url": ["link"],
}
_SUFFIXES = ("", ".jpg", ".jpeg", ".png")
_OUTSIDE_BRACKETS = r"(?![^()]{0,200}\))"
_INGREDIENT_SEPARATORS = (r"[\r\n]+", r"\|", rf";{_OUTSIDE_BRACKETS}", rf",(?!\d){_OUTSIDE_BRACKETS}")
_STEP_SEPARATORS = (r"[\r\n]+", r"\|", r"(?<=[^\W\d][.!]);? +(?=[A-Z])", ";")


def read_spreadsheet(path: Path) -> Iterator[Recipe]:
    """Rows with one id, or else with the same title and ingredients, are photos of one recipe."""
    table = read_table(path, _REQUIRED, _OPTIONAL)
    table["partition"] = as_choices(table["partition"], PARTITION_SPELLINGS, "train, val or test").fillna("")
    recipes: dict[str, Recipe] = {}
    for line, row in zip(table.index, table.to_dict("records"), strict=True):
        title = " ".join(row["title"].split())
        ingredients = _split(row["ingredients"], _INGREDIENT_SEPARATORS)
        recipe_id = row["id"] or hashlib.sha256("\n".join([title, *ingredients]).encode()).hexdigest()[:12]
        if recipe_id not in recipes:
            steps = _split(row["instructions"], _STEP_SEPARATORS)
            partition = row["partition"] or assign_partition(title or recipe_id)
            recipes[recipe_id] = Recipe(recipe_id, title, ingredients, steps, partition, row["url"], [])
        recipe = recipes[recipe_id]
        if title and title != recipe.title:
            raise InputError(f"{path}, line {line}: id '{recipe_id}' already belongs to '{recipe.title}'")
        photos = (_locate(path.parent, name) for name in _split(row["image"], (r"[\r\n|;]+",)))
        recipe.photos.extend(photo for photo in photos if photo not in recipe.photos)
    yield from recipes.values()


def _split(cell: str, separators: tuple[str, ...]) -> list[str]:
    """The items of a list as pandas writes it, or else the parts at the first separator that occurs."""
    parts = None
    if cell.startswith("["):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            parts = [str(item) for item in ast.literal_eval(cell)]
    if parts is None:
        splits = (re.split(separator, cell) for separator in separators)
        parts = next((split for split in splits if len(split) > 1), [cell])
    return [part.strip() for part in parts if part.strip().lower() not in MISSING]


def _locate(folder: Path, name: str) -> Path:
    name = name.replace("\\", "/")
    places = [base / f"{name}{suffix}" for base in (folder, folder / "images") for suffix in _SUFFIXES]
    with suppress(OSError):  # A cell can be too long for a file name.
        return next((place for place in places if place.is_file()), places[0])
    return places[0]
