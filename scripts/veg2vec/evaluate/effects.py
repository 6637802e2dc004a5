"""What each hyperparameter does, from models that differ in nothing else."""

from itertools import combinations

import pandas as pd

from veg2vec.config.embeddings import ModelSpec

COLUMNS = ["setting", "from", "to", "change", "comparisons", "spread_across_seeds"]


def hyperparameter_effects(board: pd.DataFrame, score: str) -> pd.DataFrame:
    """The mean change in `score` between two values of a setting, beside its standard deviation over seeds."""
    settings = [name for name in ModelSpec.model_fields if name not in ("seed", "threads")]
    by_seed = board.groupby(settings, dropna=False)[score]
    points, spread = by_seed.mean().reset_index(), by_seed.var().mean() ** 0.5
    rows = []
    for setting in settings:
        matched = points.pivot(index=[name for name in settings if name != setting], columns=setting, values=score)
        for first, second in combinations(matched.columns, 2):
            changes = (matched[second] - matched[first]).dropna()
            if len(changes):
                rows.append((setting, str(first), str(second), changes.mean(), len(changes), spread))
    return pd.DataFrame(rows, columns=COLUMNS)
