"""Opens every photo once, so that later jobs meet only readable ones and queries have thumbnails."""

import logging
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from veg2vec.errors import InputError
from veg2vec.progress import progress
from veg2vec.recipes.photos import open_photo, thumbnail
from veg2vec.recipes.recipe import PARTITIONS

MIN_PAIRS = {"train": 10, "val": 2, "test": 2}
_PHOTOS = pa.schema({"row": pa.int64(), "recipe": pa.int64(), "path": pa.string(), "thumbnail": pa.binary()})
_SKIPPED = pa.schema(dict.fromkeys(["id", "path", "problem", "message"], pa.string()))
_RECIPES_PER_GROUP = 200

logger = logging.getLogger(__name__)


def screen_photos(recipes: Path, photos: Path, skipped: Path, threads: int) -> None:
    """Write the readable photos in their recipes' order, and the others with their problem."""
    problems: list[dict[str, str]] = []
    paired: dict[int, str] = {}
    count = 0
    batches = pq.ParquetFile(recipes).iter_batches(_RECIPES_PER_GROUP, columns=["row", "id", "partition", "photos"])
    with pq.ParquetWriter(photos, _PHOTOS) as writer, ThreadPoolExecutor(threads) as pool:
        for batch in progress(batches, "Opening photos"):
            named = [(recipe, path) for recipe in batch.to_pylist() for path in recipe["photos"]]
            readable = []
            for (recipe, path), result in zip(named, pool.map(_thumbnail, [path for _, path in named]), strict=True):
                if isinstance(result, InputError):
                    problem = "missing" if isinstance(result.__cause__, FileNotFoundError) else "broken"
                    problems.append({"id": recipe["id"], "path": path, "problem": problem, "message": str(result)})
                else:
                    readable.append({"row": count, "recipe": recipe["row"], "path": path, "thumbnail": result})
                    paired[recipe["row"]] = recipe["partition"]
                    count += 1
            writer.write_table(pa.Table.from_pylist(readable, _PHOTOS))
    pq.write_table(pa.Table.from_pylist(problems, _SKIPPED), skipped)
    kinds = Counter(problem["problem"] for problem in problems)
    logger.info("%d photos read; %d missing and %d broken ones skipped", count, kinds["missing"], kinds["broken"])
    _require_pairs(Counter(paired.values()), problems)


def _thumbnail(path: str) -> bytes | InputError:
    try:
        return thumbnail(open_photo(Path(path)))
    except InputError as error:
        return error


def _require_pairs(pairs: Counter[str], problems: list[dict[str, str]]) -> None:
    for partition in PARTITIONS:
        if pairs[partition] < MIN_PAIRS[partition]:
            hint = (
                f"; {len(problems)} photos were skipped, the first because: {problems[0]['message']}"
                if problems
                else ""
            )
            raise InputError(
                f"the {partition} partition has {pairs[partition]} recipes with a readable photo, "
                f"and needs at least {MIN_PAIRS[partition]}{hint}"
            )
