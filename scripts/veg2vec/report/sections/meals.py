"""How well meals in words are coded to database foods, and what the published encoders learned."""

from pathlib import Path
from textwrap import shorten

import pandas as pd

from veg2vec.meals.files import FOLDER, FOODS
from veg2vec.report.blocks import Block, Chart, Heading, Note, Section, Stats, Table, Text
from veg2vec.report.style import GREY, new_figure

_NAMES = {
    "method": "Method",
    "trained_on": "Trained on",
    "f1": "F1",
    "recall": "Recall",
    "top5_recall": "Top-5 recall",
}
_PROFILES = 3
_PROFILE_WORDS = 28
_EXAMPLES = 12


def build(results: Path) -> Section:
    folder = results / FOLDER
    scores = pd.read_parquet(folder / "scores.parquet").query("split == 'test'")
    everything, commonest = (scores[scores["task"] == task] for task in ("all", "commonest"))
    default, foods = everything.iloc[0], len(pd.read_parquet(folder / FOODS, columns=["food_id"]))
    kind = "logged" if default["scored_on"] == "logs" else "generated"
    summary = (
        f"On {default['meals']:,} held-out {kind} meals and {foods:,} database foods, top-1 F1 was "
        f"{default['f1']:.2f} and top-5 recall was {default['top5_recall']:.2f}."
    )
    details = {"spans_per_food": "Spans per food", "energy_error_mean": "Energy error"}
    blocks: list[Block] = [
        Stats(
            {
                "Foods": foods,
                "Test meals": default["meals"],
                "Top-1 F1": default["f1"],
                "Top-5 recall": default["top5_recall"],
            }
        ),
        *_caveats(default),
        Text(
            "No method is told how many foods a meal has. The reranker is the default. It prefers a food's "
            "ordinary form as eaten, which logs often do not label; 'any form' lifts that preference. The "
            "cnn rows are the published system, with and without its decoding and retraining."
        ),
        Table(
            "meal_scores",
            _shown(everything, details).round({"Energy error": 0}).astype({"Energy error": "Int64"}),
            "All foods. The energy error is the mean gap to the logged food, in kcal per 100 g.",
        ),
        Table(
            "meal_scores_commonest",
            _shown(commonest, {"min_confidence": "Least confidence"}),
            "The 101 commonest foods of the training meals, with the others ignored. The least confidence "
            "that counts as an answer was chosen on the dev meals.",
        ),
    ]
    if scores["method"].eq("cnn").any():
        blocks += _encoder_blocks(folder)
    else:
        blocks.append(Text("Score profiles and nearest foods need the neural extra, and meals.cnn_epochs above 0."))
    trained_on = "meal logs" if default["trained_on"] == "logs" else "meals generated from the food descriptions"
    methods = f"Meals were coded by a CRF tagger and a reranker, trained on {trained_on}. {summary}"
    return Section("Meals", blocks, [summary], methods)


def _caveats(default: "pd.Series[str]") -> list[Block]:
    if default["scored_on"] == "logs":
        return []
    return [
        Note(
            "These figures come from generated meals, which are easier than those that people write. "
            "Set meals.logs.test to measure on real ones."
        )
    ]


def _shown(scores: pd.DataFrame, extra: dict[str, str]) -> pd.DataFrame:
    return scores[[*_NAMES, *extra]].rename(columns=_NAMES | extra)


def _encoder_blocks(folder: Path) -> list[Block]:
    neighbours = pd.read_parquet(folder / "neighbours.parquet")
    profiles = pd.read_parquet(folder / "profiles.parquet")
    examples = neighbours[neighbours["food_id"].isin(profiles["food_id"].drop_duplicates().head(_EXAMPLES))]
    nearest = examples.groupby("description")["neighbour"].agg(lambda names: " | ".join(names.head(3)))
    return [
        Heading("What the published encoders learned"),
        _profile_chart(profiles),
        Table(
            "meal_neighbours",
            nearest.rename_axis("Food").reset_index(name="Nearest foods"),
            "Nearest neighbours in the food encoder's space. meals/neighbours.parquet has every food's.",
        ),
    ]


def _profile_chart(profiles: pd.DataFrame) -> Chart:
    meals = sorted(
        (meal for _, meal in profiles.groupby("meal")),
        key=lambda meal: meal["position"].max() >= _PROFILE_WORDS,
    )
    meals = meals[:_PROFILES]
    figure, axes = new_figure(len(meals), height=2.7 * len(meals), squeeze=False)
    for meal, ax in zip(meals, axes[:, 0], strict=True):
        for _, food in meal.groupby("food_id", sort=False):
            label = shorten(food["description"].iloc[0], 42, placeholder="…")
            ax.plot(food["position"], food["score"], marker="o", markersize=3, label=label)
        words = meal.drop_duplicates("position")
        ax.axhline(meal["other"].iloc[0], color=GREY, linestyle="--", linewidth=1)
        ax.set_xticks(words["position"], words["word"], rotation=45, ha="right", rotation_mode="anchor")
        ax.set_ylabel("Cosine")
        ax.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=3, fontsize=8)
    caption = (
        "Each word's score, in its normal form, for the foods of a dev meal. The encoders were never "
        "told which words name a food. Below the dashed line a word is decoded as Other."
    )
    return Chart("meal_profiles", figure, caption)
