"""Where training starts, and what every engine hands back."""

from dataclasses import dataclass

import numpy as np

from veg2vec.arrays import Float32s
from veg2vec.models.simd import zero_rows
from veg2vec.models.subwords import Subwords


@dataclass(frozen=True)
class Vectors:
    """A row per word of the vocabulary."""

    inputs: Float32s
    outputs: Float32s
    subwords: Subwords | None = None


def random_rows(count: int, size: int, rng: np.random.Generator) -> Float32s:
    """Rows for the kernels, each about 0.4 long. word2vec's far shorter ones waste the first steps."""
    rows = zero_rows(count, size)
    rng.random(dtype=np.float32, out=rows)
    rows -= 0.5
    rows *= np.float32(np.sqrt(2 / size))
    rows[:, size:] = 0
    return rows
