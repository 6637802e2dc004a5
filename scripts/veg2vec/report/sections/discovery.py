"""How well the ranking did on the past, and what it proposes today."""

from pathlib import Path

import pandas as pd

from veg2vec.discovery.links import HEALTH, MEANING, OURS
from veg2vec.report.blocks import Block, Chart, Heading, Note, Section, Table, Text
from veg2vec.report.leads import unwritten_links
from veg2vec.report.style import COLOURS, GREY, new_figure

TITLE = "Discovery"

_METHODS = {
    OURS: "veg2vec",
    "counts": "Regression on counts alone",
    "abc": "A-B-C bridging",
    "popularity": "Popularity",
    "surprise": "veg2vec, most surprising first",
    "mat2vec": "mat2vec's score",
    "cosine": "Input cosine",
    "random": "Random",
}
_MEASURES = {
    "precision@10": "Precision at 10",
    "precision@50": "Precision at 50",
    "map": "Mean average precision",
    "lift@10": "Lift over random at 10",
    "matched_lift": "Lift at equal popularity",
}
_PLOTTED = (OURS, "popularity", "mat2vec", "random")
_COLUMN_GUIDE = (
    "Bridges are concepts that share abstracts with both ends, and the PMIDs are papers on a bridge and one end, "
    "not on the pair. Dropped abstracts do name both ends, but the relevance filter set them aside."
)


def build(results: Path) -> Section:
    names = ("backtest", "summary", "timeline", "calibration", "cutoffs", "hypotheses", "compound_hypotheses")
    backtest, summary, timeline, calibration, cutoffs, hypotheses, compounds = (
        pd.read_parquet(results / "discovery" / f"{name}.parquet") for name in names
    )
    health = summary[summary["link"] == HEALTH.name].set_index(["method", "measure"])
    is_tested, horizon = OURS in health.index, cutoffs["horizon"].iloc[0]
    blocks: list[Block] = []
    if summary.empty:
        blocks.append(Note("The corpus has too few years or mentions for a backtest, so no ranking has been tested."))
    years_by_note = cutoffs[cutoffs["note"] != ""].astype({"cutoff": str}).groupby("note", sort=False)["cutoff"]
    if notes := " ".join(f"{', '.join(years)}: {note}" for note, years in years_by_note):
        blocks.append(Text(f"{notes} The setting discovery.cutoffs chooses other years."))
    if not summary.empty:
        blocks += _backtest(backtest, summary, horizon)
    if is_tested:
        blocks.append(_over_time(*(table[table["link"] == HEALTH.name] for table in (timeline, calibration))))
    blocks += _hypotheses(hypotheses, compounds, is_tested, horizon)
    if not is_tested:
        return Section(TITLE, blocks, ["The corpus has too few years or mentions to test a ranking of new links."])
    return Section(TITLE, blocks, [_finding(health, horizon), *_leads(hypotheses)], _methods(backtest, horizon))


def _leads(hypotheses: pd.DataFrame) -> list[str]:
    unwritten = unwritten_links(hypotheses).dropna(subset="times_expected")
    leads = unwritten.sort_values("times_expected", ascending=False).drop_duplicates("subject").head(3)
    pairs = "; ".join(f"{subject} and {effect}" for subject, effect in leads[["subject", "effect"]].to_numpy())
    return [f"The most surprising links that this corpus has not made: {pairs}."] if pairs else []


def _backtest(backtest: pd.DataFrame, summary: pd.DataFrame, horizon: int) -> list[Block]:
    cells = summary.assign(cell=[_with_interval(row) for _, row in summary.iterrows()])
    wide = cells.pivot(index=["link", "method"], columns="measure", values="cell")
    order = [(link, method) for link in summary["link"].unique() for method in _METHODS if (link, method) in wide.index]
    table = wide.reindex(index=order, columns=list(_MEASURES)).reset_index().replace({"method": _METHODS})
    table = table.rename(columns={"link": "Link", "method": "Method", **_MEASURES})
    return [
        Heading("Tested on the past"),
        Text(
            "At each cutoff year, the filter, phrases, vectors and ranker were rebuilt from the abstracts published "
            f"until then. A hit is a candidate that shared an abstract with the effect within {horizon} years. "
            "A subject is a food or a compound, and a target is the effect or compound that they are ranked for. "
            "The lexicon and the settings are the same for all years."
        ),
        Table(
            "discovery-summary",
            table,
            "Means over the cutoffs, with 95% bootstrap intervals over effects. Lift at equal popularity compares "
            "each method's top tenth of every decile of abstract count with the whole decile.",
            rows=len(_METHODS),
        ),
        Table("discovery-cutoffs", _by_cutoff(backtest), "Precision at 10 for each link and cutoff.", rows=12),
    ]


def _by_cutoff(backtest: pd.DataFrame) -> pd.DataFrame:
    shown = backtest[(backtest["k"] == 10) & backtest["method"].isin(_PLOTTED)].astype({"cutoff": str})
    keys = ["link", "cutoff", "targets", "candidates"]
    return shown.pivot_table("precision", keys, "method", sort=False).reset_index()


def _with_interval(row: "pd.Series[float]") -> str:
    return f"{row['value']:.2f} ({row['low']:.2f}–{row['high']:.2f})"


def _over_time(timeline: pd.DataFrame, calibration: pd.DataFrame) -> Chart:
    figure, (left, right) = new_figure(columns=2)
    ours = calibration[calibration["method"] == OURS]
    for method, colour in zip(_PLOTTED, (*COLOURS[:3], GREY), strict=True):
        for number, (_, line) in enumerate(timeline[timeline["method"] == method].groupby("cutoff")):
            left.plot(
                [0, *line["years"]], [0, *line["share"]], color=colour, label=None if number else _METHODS[method]
            )
    left.set(xlabel="Years since the prediction", ylabel="Share of the top 50 co-mentioned", ylim=(0, None))
    left.locator_params(axis="x", integer=True)
    left.legend()
    right.axline((0, 0), slope=1, color=GREY, linewidth=1)
    for cutoff, bins in ours.groupby("cutoff"):
        sizes = 8 + 150 * bins["candidates"] / ours["candidates"].max()
        right.scatter(bins["predicted"], bins["observed"], sizes, alpha=0.7, label=f"Cutoff {cutoff}")
    right.set(xlabel="Predicted probability", ylabel="Share co-mentioned in time", xlim=(0, 1), ylim=(0, 1.03))
    right.legend()
    caption = (
        "Each effect's top 50. Left: hits by years since the prediction, one line for each cutoff. "
        "Right: veg2vec's probabilities against what happened; a dot's area shows its number of candidates."
    )
    return Chart("discovery-over-time", figure, caption)


def _hypotheses(hypotheses: pd.DataFrame, compounds: pd.DataFrame, is_tested: bool, horizon: int) -> list[Block]:
    if hypotheses.empty and compounds.empty:
        return [Text("Too few kept abstracts link a food or compound with an effect to propose new links.")]
    blocks: list[Block] = [Heading("Today's hypotheses"), Note(MEANING), Text(_COLUMN_GUIDE)]
    if hypotheses["probability"].notna().any():
        if not is_tested:
            blocks.append(Note("These probabilities come from a ranker that could not be tested on this corpus."))
        likely = hypotheses.sort_values(["rank", "probability"], ascending=[True, False])
        surprising = hypotheses.sort_values(["surprise_rank", "times_expected"], ascending=[True, False])
        blocks += [
            Text(
                f"Probabilities cover the next {horizon} years, and assume that the corpus goes on growing as it has. "
                "Rank by seed is the range of ranks over vectors trained with different random seeds."
            ),
            _listing(
                "hypotheses-likely",
                likely.drop(columns="times_expected"),
                "Most likely: each effect's best candidate, then its second.",
            ),
            _listing(
                "hypotheses-surprising",
                surprising,
                "Most surprising: times expected is the probability over the one that popularity alone would give.",
            ),
        ]
    elif len(hypotheses):
        caption = "Untested leads, by number of bridges. The corpus has too little history for a probability."
        blocks.append(_listing("hypotheses-untested", hypotheses.sort_values("rank", kind="stable"), caption))
    if len(compounds):
        caption = "Foods not yet named with a compound, best first for each compound."
        ordered = compounds.sort_values(["rank", "probability"], ascending=[True, False]).drop(columns="times_expected")
        blocks.append(_listing("hypotheses-compounds", ordered, caption))
    return blocks


def _listing(name: str, hypotheses: pd.DataFrame, caption: str) -> Table:
    table = hypotheses.drop(columns=["kind", "abstracts", "surprise_rank", "best_rank", "worst_rank", "published"])
    if hypotheses["best_rank"].notna().all():
        spread = hypotheses["best_rank"].astype(str) + "–" + hypotheses["worst_rank"].astype(str)
        table.insert(4, "rank_by_seed", spread)
    table = table.dropna(axis="columns", how="all").assign(bridges=table["bridges"].map(", ".join))
    return Table(name, table, caption, rows=10)


def _finding(health: pd.DataFrame, horizon: int) -> str:
    precision = health["value"].xs("precision@10", level="measure")
    return (
        f"In the backtest, {precision[OURS]:.0%} of each effect's top 10 new links were written about within "
        f"{horizon} years, against {precision['counts']:.0%} by the same regression without word vectors, "
        f"{precision['popularity']:.0%} by popularity and {precision['mat2vec']:.0%} by mat2vec's score."
    )


def _methods(backtest: pd.DataFrame, horizon: int) -> str:
    years = ", ".join(map(str, backtest["cutoff"][backtest["method"] == OURS].unique()))
    return (
        "Foods and compounds not yet co-mentioned with an effect were ranked by logistic regression on mention counts "
        f"and skip-gram vectors, fitted at earlier cutoff years. The ranking was tested as of {years}, with "
        f"every step refitted on the abstracts published until then; a hit was a co-mention within {horizon} years."
    )
