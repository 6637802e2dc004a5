"""Associations in the word vectors, over the years and after debiasing."""

from pathlib import Path

import numpy as np
import pandas as pd

from veg2vec.bias.audit import MEASURED, NOT_MEASURABLE
from veg2vec.bias.stage import SELECTED
from veg2vec.report.blocks import Block, Chart, Heading, Note, Section, Stats, Table, Text
from veg2vec.report.style import COLOURS, GREY, MARKERS, category_style, new_figure

LEVEL = 0.05
CHARTED = 20


def build(results: Path) -> Section:
    weat, years, clusters = (
        pd.read_parquet(results / "bias" / f"{name}.parquet") for name in ("weat", "years", "clusters")
    )
    selected = weat[weat["vectors"] == SELECTED].sort_values("status", kind="stable")
    measured, found = int((selected["status"] == MEASURED).sum()), int((selected["p_adjusted"] < LEVEL).sum())
    blocks: list[Block] = [
        Stats({"Tests": len(selected), "Measurable": measured, f"Adjusted p below {LEVEL}": found}),
        Text(
            "A positive effect size says that the first targets lean further towards the first attributes "
            "than the second targets do. It runs from about -2 to 2; the difference gives the same lean in "
            "cosines."
        ),
        Note(
            "An association is a fact about how these abstracts use words, not about any cuisine, region or "
            "people. Where the words of a list are near-synonyms, a tiny difference can give a large effect "
            "size."
        ),
        Table("bias-tests", _tests(selected), "P-values are two-sided, with Holm's correction.", rows=20),
    ]
    if (years["status"] == MEASURED).any():
        blocks += [Heading("Over the years"), _over_years(years[years["status"] == MEASURED])]
    if weat["vectors"].nunique() > 1:
        blocks.append(Heading("After debiasing"))
        if measured:
            blocks.append(_debiased(weat[weat["status"] == MEASURED]))
        if len(clusters):
            blocks.append(_clusters(clusters))
    methods = (
        f"Of {len(selected)} word embedding association tests (Caliskan et al. 2017), {measured} had enough "
        f"words in the model, and {found} had a two-sided permutation p-value below {LEVEL} after Holm's "
        "correction."
    )
    return Section("Bias", blocks, methods=methods)


def _tests(tests: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "Test": tests["test"],
            "Targets": tests["target1"] + " / " + tests["target2"],
            "Attributes": tests["attribute1"] + " / " + tests["attribute2"],
            "Words covered": tests["covered"].astype(str) + " of " + tests["words"].astype(str),
            "Effect size": tests["effect_size"].map("{:.2f}".format).where(tests["status"] == MEASURED, NOT_MEASURABLE),
            "Difference": tests["difference"],
            "Adjusted p": tests["p_adjusted"],
        }
    )


def _over_years(years: pd.DataFrame) -> Chart:
    figure, axes = new_figure()
    for number, name in enumerate(years["test"].unique()[:CHARTED]):
        test = years[years["test"] == name]
        axes.plot(test["year"], test["effect_size"], label=name, **category_style(number))
    axes.axhline(0, color=GREY, linewidth=0.8)
    axes.set(xlabel="Abstracts up to this year", ylabel="Effect size", ylim=(-2, 2), xticks=years["year"].unique())
    figure.legend(loc="outside right center")
    caption = "A test keeps the same words throughout. Models differ by chance, so small changes are noise."
    return Chart("bias-years", figure, caption)


def _debiased(weat: pd.DataFrame) -> Chart:
    names = weat["test"].unique()[:CHARTED]
    figure, panels = new_figure(columns=2, height=1.4 + 0.35 * len(names), sharey=True)
    for axes, (column, label) in zip(
        panels, {"effect_size": "Effect size", "difference": "Difference"}.items(), strict=True
    ):
        for (vectors, tests), colour, marker in zip(
            weat.groupby("vectors", sort=False), COLOURS, MARKERS, strict=False
        ):
            values = tests.set_index("test")[column].reindex(names)
            axes.plot(values, np.arange(len(names)), marker, color=colour, label=vectors, alpha=0.85)
        axes.axvline(0, color=GREY, linewidth=0.8)
        axes.set(xlabel=label, yticks=np.arange(len(names)), yticklabels=names, ylim=(len(names) - 0.5, -0.5))
        axes.grid(axis="y", alpha=0.3)
        axes.locator_params(axis="x", nbins=5)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper center", ncols=3)
    caption = (
        "Projected: the directions of the word pairs are removed from every vector. Counterfactual: the "
        "model is trained again with the pairs swapped in half of the abstracts. Tests that do not concern "
        "the pairs should not move."
    )
    return Chart("bias-debiased", figure, caption)


def _clusters(clusters: pd.DataFrame) -> Table:
    wide = clusters.pivot_table("accuracy", ["axis", "words"], "vectors", sort=False).reset_index()
    caption = (
        "What debiasing leaves behind: how accurately k-means still separates the words from the two ends "
        "of each axis. Chance is 0.5, and the random direction shows what any axis would give."
    )
    return Table("bias-clusters", wide.rename(columns=str.capitalize).rename_axis(columns=None), caption)
