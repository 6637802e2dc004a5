"""Runs each association test on a series of models, with the same words throughout."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, fields
from typing import Any

import numpy as np
import pandas as pd

from veg2vec.bias.lists import ROLES
from veg2vec.bias.weat import Association, associate
from veg2vec.config.bias import BiasConfig
from veg2vec.embeddings import Embeddings

MEASURED, NOT_MEASURABLE = "measured", "not measurable"


def is_covered(tokens: "pd.Series[str]", embeddings: Embeddings, min_count: int) -> "pd.Series[bool]":
    rows = (embeddings.index.get(token) for token in tokens)
    return pd.Series([row is not None and embeddings.counts[row] >= min_count for row in rows], tokens.index, bool)


def run_tests(lists: pd.DataFrame, models: Mapping[str, Embeddings], config: BiasConfig) -> pd.DataFrame:
    """A row per test and model. The first model that can measure a test fixes its words for the rest."""
    rows = [row for _, test in lists.groupby("test", sort=False) for row in _series(test, models, config)]
    scores = [field.name for field in fields(Association)]
    columns = ["test", *ROLES, "vectors", "status", "words", "covered", "smallest_list", *scores]
    table = pd.DataFrame(rows, columns=columns).astype(dict.fromkeys(scores, float))
    table["p_adjusted"] = table.groupby("vectors")["p_two_sided"].transform(holm)
    return table


def holm(p_values: "pd.Series[float]") -> "pd.Series[float]":
    """Holm's correction for running several tests. A missing p-value is no test."""
    ordered = p_values.dropna().sort_values()
    return (ordered * np.arange(len(ordered), 0, -1)).cummax().clip(upper=1).reindex(p_values.index)


def _series(test: pd.DataFrame, models: Mapping[str, Embeddings], config: BiasConfig) -> Iterator[dict[str, Any]]:
    categories = dict(zip(test["role"], test["category"], strict=True))
    about = {"test": test["test"].iloc[0], **categories, "words": len(test)}
    fixed = None
    for name, embeddings in models.items():
        # A swap can halve a word's count, so once the words are fixed they need only be present.
        words, min_count = (test, config.min_count) if fixed is None else (fixed, 1)
        words = words[is_covered(words["token"], embeddings, min_count)]
        rows = [[embeddings.index[token] for token in words["token"][words["role"] == role]] for role in ROLES]
        row = {**about, "vectors": name, "covered": len(words), "smallest_list": min(map(len, rows))}
        if min(map(len, rows)) < config.min_words:
            yield row | {"status": NOT_MEASURABLE}
            continue
        fixed = words if fixed is None else fixed
        first, second, third, fourth = (embeddings.vectors[chosen] for chosen in rows)
        yield row | {
            "status": MEASURED,
            **asdict(associate((first, second), (third, fourth), config.permutations)),
        }
