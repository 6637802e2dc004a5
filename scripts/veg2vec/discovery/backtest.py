"""Sets each cutoff's rankings against what was published afterwards."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from veg2vec.arrays import Bools, Float64s, Int64s
from veg2vec.discovery import measures
from veg2vec.discovery.links import METHODS, OURS, REPORTED, VIEWS, Link
from veg2vec.discovery.measures import DEPTHS, Scorer, Tally, mean_over_cutoffs, ranks_within, with_interval
from veg2vec.discovery.outcomes import Hindsight

MIN_TARGETS = 5
MIN_HITS = 20
DEPTH = max(DEPTHS)
RIVALS = ("popularity", "mat2vec", "counts")

_INTERVAL = {"low": "float64", "high": "float64"}
_KEY = {"link": "str", "cutoff": "int64", "method": "str"}
TABLES = {
    "backtest": _KEY | {"k": "int64", "precision": "float64", **_INTERVAL, "lift": "float64", "map": "float64"}
    | {"matched_lift": "float64", "targets": "int64", "candidates": "int64", "hits": "int64"},
    "summary": {"link": "str", "method": "str", "measure": "str", "value": "float64", **_INTERVAL},
    "timeline": _KEY | {"years": "int64", "share": "float64"},
    "calibration": _KEY | {"predicted": "float64", "observed": "float64", "candidates": "int64"},
    "cutoffs": {"cutoff": "int64", "horizon": "int64", "candidates": "int64", "tested": "bool", "note": "str"},
}  # fmt: skip

Row = tuple[str | float, ...]


def write_backtest(rankings: Mapping[int, pd.DataFrame], hindsight: Hindsight, horizon: int, folder: Path) -> None:
    for name, table in run_backtest(rankings, hindsight, horizon).items():
        table.to_parquet(folder / f"{name}.parquet", index=False)


def run_backtest(rankings: Mapping[int, pd.DataFrame], hindsight: Hindsight, horizon: int) -> dict[str, pd.DataFrame]:
    """The `TABLES`, by name."""
    closed = {}
    for cutoff, ranking in rankings.items():
        if hindsight.reaches(cutoff + horizon):
            waits = hindsight.waits(ranking, cutoff)
            closed[cutoff] = ranking.assign(wait=waits, hit=waits <= horizon)

    rows: dict[str, list[Row]] = {name: [] for name in TABLES}
    tested: set[int] = set()
    for link in REPORTED:
        trials = {cutoff: _trial(ranking, link) for cutoff, ranking in closed.items()}
        trials = {cutoff: trial for cutoff, trial in trials.items() if _is_telling(trial)}
        if trials:
            backtest = _LinkBacktest(link.name, trials)
            rows["backtest"] += backtest.by_cutoff()
            rows["summary"] += backtest.summary()
            rows["timeline"] += backtest.timeline(hindsight.last_year or 0)
            rows["calibration"] += backtest.calibration()
            tested |= trials.keys()
    for cutoff, ranking in rankings.items():
        note = _note(cutoff, ranking, hindsight, horizon, cutoff in tested)
        rows["cutoffs"].append((cutoff, horizon, len(ranking), cutoff in tested, note))
    return {name: pd.DataFrame(rows[name], columns=list(types)).astype(types) for name, types in TABLES.items()}


def _trial(ranking: pd.DataFrame, link: Link) -> pd.DataFrame:
    """The link's candidates, ranked among themselves by each method that has ranked them."""
    trial = ranking[(ranking["link"] == REPORTED[link].name) & ranking["kind"].isin(link.subjects)]
    trial = trial.dropna(axis="columns", how="all") if len(trial) else trial
    targets = pd.factorize(trial["target"])[0]
    return trial.assign(**{name: ranks_within(targets, -trial[name].to_numpy(float)) for name in _methods(trial)})


def _methods(trial: pd.DataFrame) -> list[str]:
    return [method for method in METHODS if method in trial]


def _is_telling(trial: pd.DataFrame) -> bool:
    return bool(trial["target"].nunique() >= MIN_TARGETS and trial["hit"].sum() >= MIN_HITS)


def _note(cutoff: int, ranking: pd.DataFrame, hindsight: Hindsight, horizon: int, tested: bool) -> str:
    if ranking.empty:
        return "Too few kept abstracts until then link a food or compound with an effect."
    if not hindsight.reaches(cutoff + horizon):
        return f"The corpus's last full year is {hindsight.last_year}, before the horizon closes."
    if not tested:
        return f"A test needs {MIN_TARGETS} effects and {MIN_HITS} later links, and there are fewer."
    if ranking[OURS].isna().all():
        return "Too little was published in earlier years to train a ranker, so only baselines were tested."
    return ""


class _LinkBacktest:
    def __init__(self, link: str, trials: Mapping[int, pd.DataFrame]) -> None:
        targets = pd.Index(sorted({target for trial in trials.values() for target in trial["target"].unique()}))
        self._link = link
        self._trials = {
            cutoff: trial.assign(code=targets.get_indexer(pd.Index(trial["target"])))
            for cutoff, trial in trials.items()
        }
        self._weights = measures.resampling_weights(len(targets))
        self._tallies: dict[tuple[int, str], dict[str, Tally]] = {}
        for cutoff, trial in self._trials.items():
            codes = trial["code"].to_numpy()
            scorer = Scorer(codes, len(targets), trial["abstracts"].to_numpy(float), trial["hit"].to_numpy())
            self._tallies |= {(cutoff, name): scorer.tally(trial[name].to_numpy()) for name in _methods(trial)}

    def by_cutoff(self) -> Iterator[Row]:
        for (cutoff, method), tallies in self._tallies.items():
            trial = self._trials[cutoff]
            size = trial["target"].nunique(), len(trial), trial["hit"].sum()
            for depth in DEPTHS:
                precision = with_interval(tallies[f"precision@{depth}"].under(self._weights))
                others = (tallies[name].under(self._weights[0]) for name in (f"lift@{depth}", "map", "matched_lift"))
                yield self._link, cutoff, method, depth, *precision, *map(float, others), *size

    def summary(self) -> Iterator[Row]:
        """Means over the cutoffs that have the most methods, so that all methods meet the same years."""
        methods = max(map(_methods, self._trials.values()), key=len)
        cutoffs = [cutoff for cutoff, trial in self._trials.items() if _methods(trial) == methods]

        def mean(method: str, measure: str) -> Float64s:
            return mean_over_cutoffs([self._tallies[cutoff, method][measure] for cutoff in cutoffs], self._weights)

        for method in methods:
            values = {measure: mean(method, measure) for measure in self._tallies[cutoffs[0], method]}
            for rival in (rival for rival in RIVALS if rival in methods and rival != method):
                values[f"precision@10/{rival}"] = measures.ratio(values["precision@10"], mean(rival, "precision@10"))
            if method in VIEWS:
                errors = [
                    measures.calibration_errors(*self._forecasts(cutoff, method), self._weights) for cutoff in cutoffs
                ]
                values["calibration_error"] = np.mean(errors, axis=0)
            yield from ((self._link, method, measure, *with_interval(value)) for measure, value in values.items())

    def timeline(self, last_year: int) -> Iterator[Row]:
        for cutoff, method in self._tallies:
            trial = self._trials[cutoff]
            waits = trial["wait"][trial[method] <= DEPTH]
            for years in range(1, last_year - cutoff + 1):
                yield self._link, cutoff, method, years, (waits <= years).mean()

    def calibration(self) -> Iterator[Row]:
        for cutoff, method in self._tallies:
            if method in VIEWS:
                _, probabilities, hits = self._forecasts(cutoff, method)
                for row in measures.reliability(probabilities, hits).itertuples(index=False):
                    yield self._link, cutoff, method, *row

    def _forecasts(self, cutoff: int, method: str) -> tuple[Int64s, Float64s, Bools]:
        """The target, probability and outcome of each candidate at the top of a view."""
        top = self._trials[cutoff].loc[lambda trial: trial[method] <= DEPTH]
        return top["code"].to_numpy(), top["probability"].to_numpy(), top["hit"].to_numpy()
