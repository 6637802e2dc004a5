"""The foods that go with each molecule, checked against published contents."""

from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from veg2vec.analyses.molecules import FEWEST_FOODS
from veg2vec.references.facts import MODEL_COMPILED
from veg2vec.references.matching import METHODS
from veg2vec.report.blocks import Block, Chart, Heading, Note, Section, Table, Text
from veg2vec.report.food_lists import (
    COMPILED_MARK,
    KNOWN_MARK,
    RARE_MARK,
    food_list,
    plain_headers,
    trusted_first,
    with_rare_mark,
)
from veg2vec.report.style import COLOURS, GREY, new_figure

_SOURCES = {"hyperfoods": "HyperFoods", "foodb": "FooDB", MODEL_COMPILED: "the model-compiled lexicon"}
_METHODS = (
    "Foods were ranked for each molecule by the mean of two standard scores: their cosine, and a logistic regression "
    "on co-mentions, including those of kindred foods and molecules, trained to predict one random half of the "
    "abstracts from the other."
)


def build(results: Path) -> Section:
    molecules, foods, scores, terms = (
        pd.read_parquet(results / "analyses" / f"{name}.parquet")
        for name in ("molecules", "molecule_foods", "molecule_scores", "terms")
    )
    matches = _matches(pd.read_parquet(results / "references/matches.parquet"))
    if foods.empty:
        return Section("Molecules", [Text("The model knows no food, or no molecule."), *matches])
    # The lexicon's own lists are a yardstick only for want of a published one.
    published = scores[scores["source"] != MODEL_COMPILED]
    scores = published if len(published) else scores
    near = terms.loc[terms["setting"] == "molecules_near", "asked"].iloc[0]
    titles = {
        "requested": "Molecules named in the config",
        "commonest": "The molecules listed in most foods",
        "closest": f"The molecules closest to “{near}”",
    }
    blocks: list[Block] = [
        Text(
            f"{KNOWN_MARK} marks a food that a reference table says contains the molecule, {COMPILED_MARK} "
            f"one that only the model-compiled lexicon lists, and {RARE_MARK} a word too rare to trust. The "
            "number of abstracts that name both is in brackets. An unmarked food may simply never have "
            "been measured."
        )
    ]
    if not foods["known"].any():
        blocks.append(Note("No food here is known to contain its molecule. Add tables under analyses.references."))
    if len(scores):
        caption = (
            "Mean average precision and its standard error, over each table's own foods and its molecules "
            f"found in {FEWEST_FOODS} or more of them. No method was fitted on these tables. Popularity "
            "orders foods by their number of abstracts."
        )
        blocks.append(Chart("molecule_scores", _score_chart(scores), caption))
    for why, chosen in molecules.groupby("chosen_as", sort=False):
        blocks += [Heading(titles[str(why)]), _molecule_table(str(why), trusted_first(chosen), foods)]
    details = foods[["molecule", "rank", "food", "rare", "score", "similarity", "co_mentions", "known"]]
    blocks.append(Table("molecule_foods", plain_headers(details), "The lists for every molecule.", rows=3))
    return Section("Molecules", [*blocks, *matches], _findings(scores), _METHODS)


def _score_chart(scores: pd.DataFrame) -> Figure:
    figure, grid = new_figure(1, scores["source"].nunique(), height=2.4, squeeze=False, sharex=True)
    for axes, (source, rows) in zip(grid[0], scores.groupby("source"), strict=True):
        colours = [COLOURS[0] if method == "veg2vec" else GREY for method in rows["method"]]
        errors = rows["standard_error"].fillna(0)
        bars = axes.barh(rows["method"], rows["mean_average_precision"], xerr=errors, color=colours)
        axes.bar_label(bars, fmt="%.2f", padding=3)
        axes.invert_yaxis()
        axes.margins(x=0.15)
        axes.set_xlabel("Mean average precision")
        axes.set_title(
            f"Against {_SOURCES[str(source)]}: {rows['molecules'].iloc[0]} molecules, {rows['foods'].iloc[0]} foods"
        )
    return figure


def _molecule_table(why: str, chosen: pd.DataFrame, foods: pd.DataFrame) -> Table:
    lists = foods[foods["molecule"].isin(chosen["molecule"])].groupby("molecule")[list(foods)].apply(food_list)
    table = pd.DataFrame(
        {
            "Molecule": with_rare_mark(chosen["molecule"].str.replace("_", " "), chosen["rare"]),
            "Foods, best first (shared abstracts)": chosen["molecule"].map(lists),
            "Co-occur": chosen["co_occurring"],
        }
    )
    caption = "Co-occur counts the top foods (ten by default) that share an abstract with the molecule."
    if chosen["precision"].notna().any():
        table[["Precision", "By popularity"]] = chosen[["precision", "popularity_precision"]].map(
            "{:.0%}".format, na_action="ignore"
        )
        caption += (
            f" Precision is the share known to contain it: {chosen['precision'].mean():.0%} on average, "
            f"against {chosen['popularity_precision'].mean():.0%} for the most popular foods and "
            f"{chosen['cosine_precision'].mean():.0%} for the nearest by cosine."
        )
    return Table(f"molecules_{why}", table, caption, rows=8)


def _matches(matches: pd.DataFrame) -> list[Block]:
    if matches.empty:
        return []
    counts = pd.crosstab([matches["source"], matches["kind"]], matches["method"])
    counts = counts[[method for method in METHODS if method in counts]].rename(columns={"none": "unmatched"})
    doubt = {method: place for place, method in enumerate(("fuzzy", "genus", "override", "species"))}
    ordered = matches.sort_values("method", key=lambda methods: methods.map(doubt), kind="stable")
    return [
        Heading("How the reference tables' names were matched"),
        Table("match_counts", plain_headers(counts.reset_index()), "Names by their method of matching."),
        Table(
            "matches",
            plain_headers(ordered.drop(columns="kind")),
            "Every name, with the least certain matches first. Correct any with analyses.references.overrides.",
            rows=8,
        ),
    ]


def _findings(scores: pd.DataFrame) -> list[str]:
    findings = []
    for source, rows in scores.groupby("source"):
        precision = rows.set_index("method")["mean_average_precision"]
        findings.append(
            f"Checked against {_SOURCES[str(source)]}, the ranking of foods for a molecule has a mean "
            f"average precision of {precision['veg2vec']:.2f}; plain cosine has {precision['cosine']:.2f} "
            f"and popularity {precision['popularity']:.2f}."
        )
    return findings
