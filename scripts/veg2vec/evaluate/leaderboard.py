"""Ranks the models on the selection half, and shows their scores on the report half."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from veg2vec.evaluate.halves import REPORT, SELECTION

# One question more or less would swing a test with fewer than this.
FEWEST_QUESTIONS_TO_SELECT = 20


def rank_models(
    models: Mapping[str, Mapping[str, Any]], scores: Sequence[Path], trainings: Sequence[Path], folder: Path
) -> None:
    """`models` holds each model's settings, in the order of the files. Ties go to the earlier model."""
    table = pd.concat(pd.read_parquet(path).assign(model_id=id_) for id_, path in zip(models, scores, strict=True))
    board = pd.DataFrame.from_dict(dict(models), orient="index").rename_axis("model_id")
    board["train_seconds"] = [pd.read_parquet(path)["seconds"].sum() for path in trainings]

    reported = table[table["half"] == REPORT]
    wide = reported.pivot(index="model_id", columns="measure", values="score")[reported["measure"].unique()]
    board = board.join(wide.rename(columns=lambda test: f"{test}_score" if test in board else test))
    board["coverage"] = reported[reported["headline"]].groupby("model_id")["coverage"].mean()
    deciding = table[
        table["headline"] & (table["half"] == SELECTION) & (table["questions"] >= FEWEST_QUESTIONS_TO_SELECT)
    ]
    board["selection_score"] = deciding["score"].fillna(0).groupby(deciding["model_id"]).mean()
    board = board.sort_values("selection_score", ascending=False, kind="stable").reset_index()
    board["selected"] = board.index == 0

    board.to_parquet(folder / "leaderboard.parquet", index=False)
    table.to_parquet(folder / "scores.parquet", index=False)
