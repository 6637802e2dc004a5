"""The jobs that run the pretrained networks, each over one shard of the photos or the recipes."""

from collections.abc import Sequence
from pathlib import Path

import pyarrow.parquet as pq
import torch

from veg2vec.arrays import Float32s
from veg2vec.progress import progress
from veg2vec.recipes.encoders import Encoders
from veg2vec.recipes.photos import open_photo
from veg2vec.recipes.storage import read_rows


def photo_features(photos: Path, encoders: Path, shard: int, shards: int, threads: int) -> Float32s:
    torch.set_num_threads(threads)
    paths = read_rows(photos, _shard_rows(photos, shard, shards), ["path"])["path"].to_pylist()
    return Encoders(encoders).encode_photos(open_photo(Path(path)) for path in progress(paths, "Encoding photos"))


def caption_features(recipes: Path, encoders: Path, shard: int, shards: int, threads: int) -> Float32s:
    torch.set_num_threads(threads)
    table = read_rows(recipes, _shard_rows(recipes, shard, shards), ["title", "ingredient_names"])
    return Encoders(encoders).encode_texts([caption(**recipe) for recipe in table.to_pylist()])


def caption(title: str, ingredient_names: Sequence[str]) -> str:
    """The text that the default model reads for a recipe."""
    return ". ".join(filter(None, [title, ", ".join(ingredient_names)]))


def _shard_rows(table: Path, shard: int, shards: int) -> range:
    """Shards count from 1."""
    rows = pq.read_metadata(table).num_rows
    return range(rows * (shard - 1) // shards, rows * shard // shards)
