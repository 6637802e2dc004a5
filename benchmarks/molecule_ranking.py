"""How many HyperFoods foods are matched, and how well foods are ranked for a molecule.

    python benchmarks/molecule_ranking.py RESULTS

RESULTS is the results folder of a run with `analyses.references.hyperfoods` and `foodb` set.
"""

import argparse
from pathlib import Path

import pandas as pd

from veg2vec.analyses.molecules import rank_molecules
from veg2vec.config.analyses import AnalysesConfig
from veg2vec.mentions.index import Mentions
from veg2vec.references.facts import MODEL_COMPILED, References

SEEDS = (1, 2, 3)


def print_match_rate(results: Path) -> None:
    """Every unmatched food is taken to be mentioned, so the rate is a lower bound."""
    foods = References.load(results / "references").matches.query("source == 'hyperfoods' and kind == 'food'")
    if foods.empty:
        raise SystemExit(f"{results} was built without analyses.references.hyperfoods")
    matched = foods["concept"].isin(Mentions.load(results / "mentions").concepts).sum()
    mentioned = matched + foods["concept"].isna().sum()
    print(f"HyperFoods: {foods['concept'].count()} of {len(foods)} foods matched", end="; ")
    print(f"{matched} of the {mentioned} that the corpus mentions ({matched / mentioned:.1%})\n")


def print_precision(results: Path) -> None:
    runs = [rank_molecules(results, AnalysesConfig(seed=seed))["molecule_scores"].assign(seed=seed) for seed in SEEDS]
    table = (
        pd.concat(runs)
        .pivot(index=["source", "foods", "molecules", "seed"], columns="method", values="mean_average_precision")
        .drop(index=MODEL_COMPILED, errors="ignore")
    )
    table["veg2vec / cosine"] = table["veg2vec"] / table["cosine"]
    print("Mean average precision", table.round(3).to_string(), sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("results", type=Path)
    results = parser.parse_args().results
    print_match_rate(results)
    print_precision(results)
