"""Canonical correlation analysis, with its regularisation and size chosen on the validation pairs."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from veg2vec.arrays import Float32s
from veg2vec.recipes.pairs import Split
from veg2vec.recipes.retrieval import DRAW_SIZE, validation_score

_RIDGES = (0.01, 0.1, 1, 10, 100)
_SIZES = (8, 16, 32, 64, 128)


@dataclass(frozen=True)
class Projection:
    mean: Float32s
    axes: Float32s

    def __call__(self, features: Float32s) -> Float32s:
        return (features - self.mean) @ self.axes


def fit_cca(photos: Float32s, recipes: Float32s, split: Split) -> tuple[Projection, Projection]:
    """The maps of photo features and of recipe features into their shared space."""
    val = split.val.head(DRAW_SIZE)
    return max(
        _candidates(photos[split.train.photos], recipes[split.train.recipes]),
        key=lambda maps: validation_score(maps[0](photos[val.photos]), maps[1](recipes[val.recipes])),
    )


def _candidates(photos: Float32s, recipes: Float32s) -> Iterator[tuple[Projection, Projection]]:
    photo_mean, recipe_mean = photos.mean(axis=0), recipes.mean(axis=0)
    photos, recipes = photos - photo_mean, recipes - recipe_mean
    covariance = photos.T @ recipes / len(photos)
    for photo_white, recipe_white in product(_whiteners(photos), _whiteners(recipes)):
        left, correlations, right = np.linalg.svd(photo_white.T @ (covariance @ recipe_white), full_matrices=False)
        # Weighting each axis by its correlation keeps the weak ones from drowning the strong.
        photo_axes, recipe_axes = photo_white @ (left * correlations), recipe_white @ (right.T * correlations)
        for size in _SIZES:
            yield Projection(photo_mean, photo_axes[:, :size]), Projection(recipe_mean, recipe_axes[:, :size])


def _whiteners(centred: Float32s) -> list[Float32s]:
    """One for each ridge, which is measured in mean variances."""
    variances, axes = np.linalg.eigh(centred.T @ centred / len(centred))
    variances = variances.clip(min=1e-12)
    return [axes / np.sqrt(variances + ridge * variances.mean()) for ridge in _RIDGES]
