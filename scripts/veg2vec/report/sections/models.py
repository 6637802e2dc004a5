"""The leaderboard, the selected model's scores, and what each hyperparameter does."""

from pathlib import Path

import pandas as pd

from veg2vec.evaluate.effects import hyperparameter_effects
from veg2vec.evaluate.halves import REPORT
from veg2vec.evaluate.scoring import OF_KIND, PURITY
from veg2vec.report.blocks import Block, Chart, Heading, Note, Section, Table, Text
from veg2vec.report.style import GREY, category_style, new_figure

MODEL_NAMES = {"skipgram": "skip-gram", "cbow": "CBOW", "fasttext": "fastText", "glove": "GloVe"}
MOST_CURVES = 7


def build(results: Path) -> Section:
    board = pd.read_parquet(results / "evaluation/leaderboard.parquet")
    scores = pd.read_parquet(results / "evaluation/scores.parquet", filters=[("half", "==", REPORT)])
    headline = list(scores.loc[scores["headline"], "measure"].unique())
    board["mean_score"] = board[headline].mean(axis=1)
    best = board[board["selected"]].iloc[0]
    own = scores[scores["model_id"] == best["model_id"]].set_index("measure")

    blocks: list[Block] = [
        Text(
            "Every model faces the same questions, and loses those whose words it lacks. Each test's word pairs are "
            "split in two: one half selects the model, and the other half gives the scores shown here."
        ),
        Table(
            "leaderboard",
            board[["model_id", *headline, "coverage", "train_seconds", "selected"]]
            .round({"train_seconds": 0})
            .astype({"train_seconds": int}),
            "The leaderboard, in the order of the selection half. Analogies are scored by accuracy, word pairs by "
            "Spearman's correlation, and purity is the share of a food's five nearest foods that are in its group.",
            rows=30,
        ),
        Table(
            "selected_model_scores",
            _by_section(own),
            "The selected model, test by test. Among its kind, only species, genera or families can be the answer.",
            rows=40,
        ),
        *_effects(board),
        *_losses(results, board),
    ]
    if board["selection_score"].isna().all():
        blocks.insert(0, Note("The corpus is too small for any test to rank the models, so the first was selected."))
    description = _describe(best)
    finding = f"The best of {len(board)} models is" if len(board) > 1 else "The model is"
    return Section(
        "Word vectors",
        blocks,
        findings=[f"{finding} {description}.{_summary(own['score'])}"],
        methods=(
            f"Word vectors were trained at {len(board)} setting{'s' * (len(board) > 1)} and selected on half of the "
            f"test questions; the selected model was {description} (window {best['window']}, {best['epochs']} "
            f"epochs, minimum count {best['min_count']}, seed {best['seed']})."
        ),
    )


def _describe(model: "pd.Series[str]") -> str:
    text = "all abstracts" if model["corpus"] == "all" else "the kept abstracts"
    return f"{MODEL_NAMES[model['model']]} with {model['vector_size']} dimensions, trained on {text}"


def _summary(scores: "pd.Series[float]") -> str:
    phrases = {
        "grammar": "it answers {:.0%} of grammar analogies",
        "common-species": "it finds a food's species in {:.0%} of tries",
        PURITY: "{:.0%} of a food's nearest foods are in its own group",
    }
    parts = [phrase.format(scores[measure]) for measure, phrase in phrases.items() if measure in scores]
    return f" On held-out questions, {'; '.join(parts)}." if parts else ""


def _by_section(own: pd.DataFrame) -> pd.DataFrame:
    table = own.loc[~own.index.str.endswith(OF_KIND), ["questions", "coverage", "score"]]
    table["among_its_kind"] = own["score"].reindex(table.index + OF_KIND).to_numpy()
    return table.rename_axis("test").reset_index()


def _effects(board: pd.DataFrame) -> list[Block]:
    effects = hyperparameter_effects(board, "mean_score").dropna(subset="change")
    effects = effects.sort_values("change", key=abs, ascending=False)
    if effects.empty:
        return []
    figure, axes = new_figure(height=1.2 + 0.32 * len(effects))
    labels = effects["setting"] + ": " + effects["from"] + " → " + effects["to"]
    axes.barh(labels, effects["change"], height=0.6)
    axes.axvline(0, color="black", linewidth=0.8)
    axes.invert_yaxis()
    axes.set_xlabel("Change in the mean of the leaderboard's scores")
    spread = effects["spread_across_seeds"].iloc[0]
    if pd.isna(spread):
        remark = "Give the grid several values of seed to see how much of this is chance."
    else:
        chance = 2 * 2**0.5 * spread  # A bar is a difference, so both of its models add their noise.
        axes.axvspan(-chance, chance, color=GREY, alpha=0.25, linewidth=0, zorder=0)
        remark = (
            f"The grey band, ±{chance:.2g}, is two standard deviations of the difference between two seeds. "
            "From few seeds it is only a rough guide."
        )
    return [
        Heading("What each hyperparameter does"),
        Chart("hyperparameters", figure, f"Each bar compares models that differ in nothing else. {remark}"),
        Table("hyperparameters", effects, "The largest changes first.", rows=5),
    ]


def _losses(results: Path, board: pd.DataFrame) -> list[Block]:
    figure, axes = new_figure(height=3)
    for number, model_id in enumerate(board["model_id"][:MOST_CURVES]):
        history = pd.read_parquet(results / "models" / model_id / "training.parquet").dropna(subset="loss")
        if len(history):
            axes.plot(history["epoch"], history["loss"], markersize=3, label=model_id, **category_style(number))
    if not axes.lines:
        return [Text("The training loss is unavailable for these models.")]
    axes.set(xlabel="Epoch", ylabel="Loss")
    axes.xaxis.get_major_locator().set_params(integer=True)
    figure.legend(loc="outside right upper", fontsize=8)
    caption = "Training loss of the leading models. Their objectives differ, so compare shapes and not heights."
    return [Heading("Training"), Chart("training_loss", figure, caption)]
