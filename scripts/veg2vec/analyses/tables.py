"""The columns of each table under `analyses/`, which hold even when a small corpus leaves it empty."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import pandas as pd

_RANKED_FOOD = {"rank": "int64", "food": "str", "word": "str", "count": "int64", "rare": "bool"}
_NEARNESS = {"similarity": "float64", "co_mentions": "int64", "query_rare": "bool"}
_NEAREST_FOODS = {"query": "str", "naming": "str", "query_word": "str", **_RANKED_FOOD, **_NEARNESS}

COLUMNS = {
    "terms": {
        **dict.fromkeys(["setting", "asked", "term", "word"], "str"),
        "count": "int64",
        "rare": "bool",
        "note": "str",
    },
    "closest_foods": _NEAREST_FOODS,
    "substitutes": _NEAREST_FOODS,
    "effect_foods": {
        "effect": "str",
        "spelling": "str",
        **_RANKED_FOOD,
        **_NEARNESS,
        "linked_molecules": "str",
    },
    "molecule_foods": {
        "molecule": "str",
        **_RANKED_FOOD,
        "score": "float64",
        **_NEARNESS,
        "known": "bool",
        "model_compiled": "bool",
    },
    "molecules": {
        "molecule": "str",
        "chosen_as": "str",
        "count": "int64",
        "rare": "bool",
        "similarity": "float64",
        **dict.fromkeys(["known_foods", "co_occurring", "model_compiled"], "int64"),
        **dict.fromkeys(["precision", "cosine_precision", "popularity_precision"], "float64"),
    },
    "molecule_scores": {
        "source": "str",
        "method": "str",
        "foods": "int64",
        "molecules": "int64",
        "mean_average_precision": "float64",
        "standard_error": "float64",
    },
    "maps": {
        **dict.fromkeys(["naming", "food", "word"], "str"),
        "count": "int64",
        "rare": "bool",
        **dict.fromkeys(["x", "y"], "float64"),
        **dict.fromkeys(["group", "foodb_group", "cbm_source"], "str"),
        **dict.fromkeys(["cbm_count", "alkalinity"], "float64"),
    },
    "map_tests": {
        **dict.fromkeys(["naming", "attribute", "space", "shuffled"], "str"),
        "foods": "int64",
        **dict.fromkeys(["observed", "expected", "p_value"], "float64"),
    },
    "probes": {
        **dict.fromkeys(["target", "model", "metric"], "str"),
        "foods": "int64",
        **dict.fromkeys(["score", "standard_error"], "float64"),
    },
}


def stacked(name: str, parts: Iterable[pd.DataFrame]) -> pd.DataFrame:
    columns = COLUMNS[name]
    frames = [part[list(columns)] for part in parts if len(part)] or [pd.DataFrame(columns=list(columns))]
    return pd.concat(frames, ignore_index=True).astype(columns)


def save_tables(tables: Mapping[str, pd.DataFrame], paths: Mapping[str, Path]) -> None:
    for name, table in tables.items():
        table.to_parquet(paths[name], index=False)
