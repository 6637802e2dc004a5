"""The word embedding association test of Caliskan, Bryson and Narayanan (2017)."""

from dataclasses import dataclass
from itertools import combinations
from math import comb

import numpy as np

from veg2vec.arrays import Float32s, Float64s
from veg2vec.embeddings import unit_rows

# Vectors are stored in single precision, so cosines that differ by less than this are equal.
ROUNDING = 1e-7
SPLITS_PER_BATCH = 5_000


@dataclass(frozen=True)
class Association:
    """Positive values say that the first targets lean further to the first attributes than the second do."""

    difference: float
    effect_size: float
    p_value: float
    p_two_sided: float


def associate(
    targets: tuple[Float32s, Float32s], attributes: tuple[Float32s, Float32s], permutations: int
) -> Association:
    """Test four sets of word vectors, one word to a row.

    Means take the place of the paper's sums, which gives the same test for target lists of equal length
    and stays valid when missing words leave them unequal.
    """
    first, second = (unit_rows(vectors).mean(axis=0, dtype=np.float64) for vectors in attributes)
    leanings = unit_rows(np.concatenate(targets)) @ (first - second)
    size = len(targets[0])
    difference = float(leanings[:size].mean() - leanings[size:].mean())
    spread = float(leanings.std(ddof=1))
    sums = _sums_of_splits(leanings, size, permutations)
    by_chance = sums / size - (leanings.sum() - sums) / (len(leanings) - size)
    return Association(
        difference=difference,
        effect_size=difference / spread if spread > ROUNDING else 0.0,
        p_value=float(np.mean(by_chance >= difference - ROUNDING)),
        p_two_sided=float(np.mean(np.abs(by_chance) >= abs(difference) - ROUNDING)),
    )


def _sums_of_splits(values: Float64s, size: int, limit: int) -> Float64s:
    """The sum of every choice of `size` values or, past `limit` choices, of the true one and a sample."""
    if comb(len(values), size) <= limit:
        return np.array([sum(choice) for choice in combinations(values.tolist(), size)])
    generator = np.random.default_rng(0)
    sums = [values[None, :size].sum(axis=1)]
    for done in range(1, limit, SPLITS_PER_BATCH):
        copies = np.tile(values, (min(SPLITS_PER_BATCH, limit - done), 1))
        sums.append(generator.permuted(copies, axis=1)[:, :size].sum(axis=1))
    return np.concatenate(sums)
