"""Median rank and recall, from photo to recipe and from recipe to photo."""

import numpy as np
import pandas as pd

from veg2vec.arrays import Float32s, Int64s
from veg2vec.embeddings import unit_rows

DRAW_SIZE = 1000
DRAWS = 10
RECALL_AT = (1, 5, 10)


def match_ranks(photos: Float32s, recipes: Float32s) -> dict[str, Int64s]:
    """Where each row's partner comes, from 1. A tie counts against it, so equal vectors gain nothing."""
    cosines = unit_rows(photos) @ unit_rows(recipes).T
    matches = np.diag(cosines)
    return {
        "image-recipe": len(cosines) - (cosines < matches[:, None]).sum(axis=1),
        "recipe-image": len(cosines) - (cosines < matches).sum(axis=0),
    }


def validation_score(photos: Float32s, recipes: Float32s) -> float:
    """Higher is better. The mean logarithm of the rank follows the median, with less noise."""
    return -float(np.log(list(match_ranks(photos, recipes).values())).mean())


def score_retrieval(method: str, photos: Float32s, recipes: Float32s, seed: int) -> pd.DataFrame:
    """Means over the draws, a row per direction. One seed gives every method the same draws."""
    if len(photos) > DRAW_SIZE:
        rng = np.random.default_rng(seed)
        draws = [rng.choice(len(photos), DRAW_SIZE, replace=False) for _ in range(DRAWS)]
    else:
        draws = [np.arange(len(photos))]
    scores = pd.DataFrame(
        {
            "method": method,
            "direction": direction,
            "median_rank": np.median(ranks),
            **{f"recall_at_{top}": np.mean(ranks <= top) for top in RECALL_AT},
        }
        for draw in draws
        for direction, ranks in match_ranks(photos[draw], recipes[draw]).items()
    )
    means = scores.groupby(["method", "direction"], as_index=False).mean()
    return means.assign(pairs=len(draws[0]), draws=len(draws))
