"""Abstracts that say the same in other words: SIF vectors propose pairs, and WMD decides."""

import logging
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from veg2vec.arrays import Float32s, Int64s
from veg2vec.progress import progress
from veg2vec.search.index import SearchIndex
from veg2vec.search.wmd import WordMover

logger = logging.getLogger(__name__)

MIN_WORDS = 10
MIN_SIMILARITY = 0.9
NEIGHBOURS = 3
_ROWS_PER_CELL, _CELLS_PER_ROW, _BLOCK = 1000, 3, 512
_RANDOM_PAIRS = 200


def write_duplicates(results: Path, max_relative_distance: float, path: Path) -> None:
    table = find_duplicates(SearchIndex(results), max_relative_distance)
    table.to_parquet(path, index=False)
    logger.info("Found %d pairs of near-duplicate abstracts.", len(table))


def find_duplicates(index: SearchIndex, max_relative_distance: float) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    mover = WordMover(index.words, index.unit_vectors)
    rows = np.flatnonzero(np.diff(index.words.indptr) >= MIN_WORDS)
    found: list[tuple[float, int, int]] = []
    usual = np.nan
    if len(rows) > 1:
        # Distances shrink when a small corpus leaves all vectors alike, so the limit follows their scale.
        drawn = (rng.choice(rows, 2, replace=False) for _ in range(_RANDOM_PAIRS))
        usual = float(np.median([mover.distance(index.words[[one]], other) for one, other in drawn]))
        limit = max_relative_distance * usual
        pairs = similar_pairs(index.sif_vectors, rows, rng).tolist()
        for one, other in progress(pairs, "Comparing abstracts", len(pairs)):
            bag = index.words[one : one + 1]
            if not mover.is_beyond(bag, other, limit) and (distance := mover.distance(bag, other)) <= limit:
                found.append((distance, one, other))
    found.sort()
    sides = [one for _, one, _ in found], [other for _, _, other in found]
    ones, others = (index.columns(side, "id", "pmid", "title") for side in sides)
    table: pd.DataFrame = pd.concat([ones.to_pandas(), others.to_pandas().add_prefix("other_")], axis=1)
    distances = np.array([distance for distance, _, _ in found])
    table = table.astype({"pmid": "Int64", "other_pmid": "Int64"})
    return table.assign(distance=distances, relative_distance=distances / (usual or 1))


def similar_pairs(vectors: Float32s, rows: Int64s, rng: np.random.Generator) -> Int64s:
    """Each of the `rows` with its few most similar rows, the earlier first."""
    pairs = [np.zeros((0, 2), np.int64)]
    for cell in _cells(vectors, rows, rng):
        members = vectors[cell]
        for start in range(0, len(cell), _BLOCK):
            similarities = members[start : start + _BLOCK] @ members.T
            own = np.arange(len(similarities))
            similarities[own, start + own] = -1
            nearest, closeness = _best(similarities, NEIGHBOURS)
            close = closeness >= MIN_SIMILARITY
            pairs.append(np.column_stack([cell[start + np.nonzero(close)[0]], cell[nearest[close]]]))
    return np.unique(np.sort(np.concatenate(pairs), axis=1), axis=0)


def _cells(vectors: Float32s, rows: Int64s, rng: np.random.Generator) -> Iterator[Int64s]:
    """Overlapping groups around random rows. Comparing within them alone spares most comparisons."""
    count = len(rows) // _ROWS_PER_CELL
    if count <= _CELLS_PER_ROW**2:
        yield rows
        return
    centres = vectors[rng.choice(rows, count, replace=False)]
    blocks = (vectors[block] @ centres.T for block in np.array_split(rows, count))
    homes = np.concatenate([_best(block, _CELLS_PER_ROW)[0] for block in blocks]).ravel()
    members = rows[np.argsort(homes, kind="stable") // _CELLS_PER_ROW]
    yield from np.split(members, np.cumsum(np.bincount(homes))[:-1])


def _best(similarities: Float32s, count: int) -> tuple[Int64s, Float32s]:
    """The columns and values of each row's few greatest entries, which are overwritten."""
    own, columns, values = np.arange(len(similarities)), [], []
    for _ in range(count):
        columns.append(similarities.argmax(axis=1))
        values.append(similarities[own, columns[-1]])
        similarities[own, columns[-1]] = -np.inf
    return np.column_stack(columns), np.column_stack(values)
