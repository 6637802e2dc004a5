"""The backtest's table, and an ablation of the ranker's features.

    python benchmarks/discovery.py RESULTS

RESULTS is a results folder in which the target `discover` has run with `benchmarks/real_corpus.yaml`.
"""

import sys
from pathlib import Path

import pandas as pd

from veg2vec.config.discovery import DiscoveryConfig
from veg2vec.discovery.candidates import Candidates
from veg2vec.discovery.links import HEALTH, OURS
from veg2vec.discovery.measures import Scorer, Tally, mean_over_cutoffs, ranks_within, resampling_weights, with_interval
from veg2vec.discovery.outcomes import Hindsight
from veg2vec.discovery.ranker import Ranker
from veg2vec.discovery.ranking import gather_lessons

MEASURES = ("precision@10", "map", "matched_lift")
WORD_COSINES = ["cosine", "mat2vec", "mat2vec_reversed"]


def show_backtest(results: Path) -> None:
    summary = pd.read_parquet(results / "discovery/summary.parquet")
    for link, rows in summary.groupby("link", sort=False):
        print(link, rows.pivot(index="method", columns="measure", values="value").round(3).to_string(), "", sep="\n")
    print(summary[summary["method"] == OURS].round(3).to_string(index=False), "\n")
    backtest = pd.read_parquet(results / "discovery/backtest.parquet")
    print(backtest[(backtest["link"] == HEALTH.name) & (backtest["k"] == 10)].round(3).to_string(index=False), "\n")


def variants(candidates: Candidates) -> dict[str, list[str]]:
    counts, vectors = list(candidates.counts), list(candidates.vectors_by_seed[0])
    activity = [
        name for name in counts if name.startswith(("subject_", "target_")) and not name.endswith(("_family", "_group"))
    ]
    return {
        "counts": counts,
        "activity": activity,
        "activity and vectors": activity + vectors,
        "counts and word cosines": counts + WORD_COSINES,
        "counts and abstract vectors": counts + [name for name in vectors if name not in WORD_COSINES],
        "everything": counts + vectors,
    }


def show_ablation(results: Path) -> None:
    cutoffs = pd.read_parquet(results / "discovery/cutoffs.parquet")
    horizon, slices = int(cutoffs["horizon"].iloc[0]), results / "discovery/slices"
    today = Hindsight.of_today(results / "mentions")
    trials = {cutoff: Candidates.load(slices / str(cutoff)).of(HEALTH) for cutoff in cutoffs["cutoff"]}
    effects = pd.Index(sorted({effect for trial in trials.values() for effect in trial.pairs["target"].unique()}))

    tallies: dict[str, list[dict[str, Tally]]] = {}
    for cutoff, trial in trials.items():
        earlier = {year: slices / str(year) for year in DiscoveryConfig(horizon=horizon).lesson_years(cutoff)}
        hindsight = Hindsight.of_slice(results / "mentions", slices / str(cutoff))
        lessons = gather_lessons(hindsight, earlier, horizon)[HEALTH]
        targets, hits = effects.get_indexer(trial.pairs["target"]), today.waits(trial.pairs, cutoff) <= horizon
        scorer = Scorer(targets, len(effects), trial.pairs["abstracts"].to_numpy(float), hits)
        for name, features in variants(trial).items():
            ranks = ranks_within(targets, Ranker(lessons, features).scores(trial.features))
            tallies.setdefault(name, []).append(scorer.tally(ranks))

    weights = resampling_weights(len(effects))
    for measure in MEASURES:
        values = {
            name: mean_over_cutoffs([tally[measure] for tally in found], weights) for name, found in tallies.items()
        }
        for name, value in values.items():
            gain, low, high = with_interval(value - values["counts"])
            print(f"{measure:<14}{name:<30}{value[0]:.3f}  against counts {gain:+.3f} ({low:+.3f} to {high:+.3f})")


if __name__ == "__main__":
    show_backtest(Path(sys.argv[1]))
    show_ablation(Path(sys.argv[1]))
