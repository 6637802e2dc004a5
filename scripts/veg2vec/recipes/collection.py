"""A collection as `recipes.parquet`. Every other table refers to a recipe by its `row` there."""

import logging
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from veg2vec.errors import InputError
from veg2vec.recipes.ingredients import ingredient_names
from veg2vec.recipes.recipe import Recipe
from veg2vec.recipes.recipe1m import read_recipe1m
from veg2vec.recipes.spreadsheet import read_spreadsheet

_TEXTS = pa.list_(pa.string())
_SCHEMA = pa.schema(
    {
        "row": pa.int64(),
        **dict.fromkeys(["id", "title", "partition", "url"], pa.string()),
        **dict.fromkeys(["ingredients", "ingredient_names", "instructions", "photos"], _TEXTS),
    }
)
_ROWS_PER_GROUP = 2000

logger = logging.getLogger(__name__)


def write_collection(source: Path, path: Path) -> None:
    """Read a folder in Recipe1M's layout, or a table."""
    read = read_recipe1m if source.is_dir() else read_spreadsheet
    records = _records(read(source.absolute()), source)
    with pq.ParquetWriter(path, _SCHEMA) as writer:
        while batch := list(islice(records, _ROWS_PER_GROUP)):
            writer.write_table(pa.Table.from_pylist(batch, _SCHEMA))


def _records(recipes: Iterable[Recipe], source: Path) -> Iterator[dict[str, Any]]:
    ids: set[str] = set()
    photos = skipped = 0
    for recipe in recipes:
        if recipe.id in ids or not (recipe.title or recipe.ingredients):
            skipped += 1
            continue
        yield vars(recipe) | {
            "row": len(ids),
            "ingredient_names": ingredient_names(recipe.ingredients),
            "photos": [str(photo) for photo in recipe.photos],
        }
        ids.add(recipe.id)
        photos += len(recipe.photos)
    if not photos:
        raise InputError(f"none of the {len(ids)} recipes in {source} names a photo")
    logger.info("%d recipes name %d photos; %d repeated or empty recipes were skipped", len(ids), photos, skipped)
