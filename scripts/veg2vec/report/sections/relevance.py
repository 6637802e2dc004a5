"""How many abstracts the relevance filter kept, how well it does, and what it goes by."""

from pathlib import Path

import pandas as pd
from sklearn.metrics import precision_recall_curve, roc_curve

from veg2vec.relevance.filtering import LABELS
from veg2vec.report.blocks import Block, Chart, Note, Section, Stats, Table, Text
from veg2vec.report.style import COLOURS, GREY, new_figure

WORDS_PER_SIDE = 15

_HEADINGS = {
    "basis": "Scored against",
    "split": "Held out by",
    "examples": "Abstracts",
    "C": "C",
    "precision": "Precision",
    "recall": "Recall",
    "f1": "F1",
    "auc": "ROC AUC",
}


def build(results: Path) -> Section:
    folder = results / "relevance"
    scores = pd.read_parquet(folder / "scores.parquet", columns=["score", "relevant", "names_plant", "kept"])
    metrics, predictions, words = (
        pd.read_parquet(folder / f"{name}.parquet") for name in ("metrics", "predictions", "words")
    )
    kept = int(scores["kept"].sum())
    counts = {
        "Abstracts": len(scores),
        "Relevant": int(scores["relevant"].sum()),
        "Relevant and naming a plant": int((scores["relevant"] & scores["names_plant"]).sum()),
    }
    outcome = f"{kept:,} of {len(scores):,} abstracts were kept"
    if retracted := counts["Relevant and naming a plant"] - kept:
        counts["Dropped as retracted"] = retracted
    counts["Kept"] = kept
    if metrics.empty:
        note = Text("The classifier is off. An abstract is kept if it names a plant, plant food or plant compound.")
        return Section(
            "Relevance", [Stats(counts), note], methods=f"{outcome}, as they named a plant or its compounds."
        )

    chosen = metrics[metrics["chosen"]]
    # True labels come last and are preferred, unless they are too few for curves.
    tuned = chosen["basis"][chosen["split"] == "cross-validation"].iloc[-1]
    blocks: list[Block] = [
        Stats(counts),
        _origin(set(chosen["basis"]), tuned),
        Table(
            "relevance-scores",
            chosen[list(_HEADINGS)].rename(columns=_HEADINGS),
            "Scores on held-out abstracts.",
        ),
        _curves(predictions[predictions["basis"] == tuned], metrics[metrics["basis"] == tuned]),
        _decisions(scores, words),
    ]
    methods = (
        f"Logistic regression on TF-IDF vectors, tuned by 5-fold cross-validation on {tuned}, classified the "
        f"abstracts{_test_result(chosen)}; {outcome}, as they were relevant and named a plant or its "
        "compounds."
    )
    return Section("Relevance", blocks, methods=methods)


def _origin(bases: set[str], tuned: str) -> Block:
    weak = "weak labels, which come from MeSH headings, the lexicon and cue words"
    if tuned == LABELS:
        return Text(
            f"The classifier learned from your labels{f' and from {weak}' if len(bases) > 1 else ''}. "
            "A fifth of the labels were set apart as a test set, and had no part in fitting or tuning."
        )
    reason = "There are too few labels of each class" if LABELS in bases else "There are no labels"
    return Note(
        f"{reason}, so the classifier rests on {weak}. Scores against weak labels measure how well words "
        "alone recover that rule, not accuracy. To measure it, label some abstracts with 'veg2vec label'."
    )


def _test_result(chosen: pd.DataFrame) -> str:
    tested = chosen[(chosen["basis"] == LABELS) & (chosen["split"] == "test")].dropna(subset="f1")
    return "".join(f" (F1 {row.f1:.2f} on {row.examples} held-out labels)" for row in tested.itertuples())


def _curves(predictions: pd.DataFrame, metrics: pd.DataFrame) -> Chart:
    figure, (precision_axes, roc_axes, tuning_axes) = new_figure(columns=3, height=3)
    for split, held_out in predictions.groupby("split"):
        if held_out["label"].nunique() == 2:
            precision, recall, _ = precision_recall_curve(held_out["label"], held_out["score"])
            precision_axes.plot(recall, precision, drawstyle="steps-post")
            roc_axes.plot(*roc_curve(held_out["label"], held_out["score"])[:2], label=split)
    precision_axes.set(title="Precision and recall", xlabel="Recall", ylabel="Precision", ylim=(0, 1.03))
    roc_axes.set(title="ROC", xlabel="False positive rate", ylabel="True positive rate", ylim=(0, 1.03))
    roc_axes.legend(loc="lower right")
    trials = metrics[metrics["split"] == "cross-validation"]
    tuning_axes.semilogx(trials["C"], trials["f1"], marker="o")
    tuning_axes.axvline(trials["C"][trials["chosen"]].iloc[0], color=GREY, linestyle=":")
    tuning_axes.set_xticks(trials["C"], [f"{c:g}" for c in trials["C"]])
    tuning_axes.set(title="Tuning", xlabel="C (dotted: chosen)", ylabel="Cross-validated F1")
    return Chart("relevance-curves", figure, f"The classifier against held-out {metrics['basis'].iloc[0]}.")


def _decisions(scores: pd.DataFrame, words: pd.DataFrame) -> Chart:
    figure, (score_axes, *word_axes) = new_figure(columns=3, height=3.8, width_ratios=[1.6, 1, 1])
    plants = scores[scores["names_plant"]]
    parts = [plants["score"][plants["relevant"] == verdict] for verdict in (True, False)]
    score_axes.hist(parts, bins=40, range=(0, 1), stacked=True, label=["relevant", "irrelevant"])
    score_axes.set(title="Abstracts that name a plant", xlabel="Score", ylabel="Abstracts")
    score_axes.legend(loc="upper center")
    sides = {"For relevance": words.head(WORDS_PER_SIDE), "Against": words[::-1].head(WORDS_PER_SIDE)}
    for axes, colour, (title, side) in zip(word_axes, COLOURS, sides.items(), strict=False):
        axes.barh(side["word"].str[:24], side["weight"].abs(), color=colour)
        axes.set(title=title, xlabel="Weight", ylim=(len(side) - 0.5, -0.5))
    return Chart("relevance-decisions", figure, "The spread of the scores, and the words that move them most.")
