"""Which photos belong to which recipes, and on which side of the split they lie."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow.parquet as pq

from veg2vec.arrays import Int64s
from veg2vec.recipes.recipe import PARTITIONS


@dataclass(frozen=True)
class Pairs:
    """Pair `i` is recipe `recipes[i]` with `counts[i]` photos, from row `photos[i]` on."""

    recipes: Int64s
    photos: Int64s
    counts: Int64s

    def __len__(self) -> int:
        return len(self.recipes)

    def head(self, size: int) -> Self:
        return type(self)(self.recipes[:size], self.photos[:size], self.counts[:size])

    def draw_photos(self, batch: Int64s, rng: np.random.Generator) -> Int64s:
        """One photo of each of these pairs, at random."""
        return self.photos[batch] + rng.integers(self.counts[batch])


@dataclass(frozen=True)
class Split:
    train: Pairs
    val: Pairs
    test: Pairs

    @classmethod
    def load(cls, recipes: Path, photos: Path) -> Self:
        owners = pq.ParquetFile(photos).read(["recipe"])["recipe"].to_numpy()
        columns = np.unique(owners, return_index=True, return_counts=True)
        partitions = pq.ParquetFile(recipes).read(["partition"])["partition"].to_numpy()[columns[0]]
        return cls(*(Pairs(*(column[partitions == name] for column in columns)) for name in PARTITIONS))
