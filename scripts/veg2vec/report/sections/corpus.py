"""The corpus: where the abstracts came from, and what became of every record."""

from pathlib import Path

import pandas as pd
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from veg2vec.corpus.sources import PUBMED_SOURCE, STARTER_SAMPLE
from veg2vec.report.blocks import Block, Chart, Heading, Note, Section, Stats, Table, Text
from veg2vec.report.style import new_figure

_REASONS = {
    "duplicate": "duplicates",
    "revised": "replaced by a revision",
    "deleted": "deleted by NLM",
    "no_abstract": "without an abstract",
    "unavailable": "not returned by PubMed",
}


def build(results: Path) -> Section:
    account = pd.read_parquet(results / "corpus/account.parquet")
    years = pd.read_parquet(results / "corpus/abstracts.parquet", columns=["year"])["year"]
    total = {name: int(count) for name, count in account.drop(columns="source").sum().items()}
    reasons = [reason for reason in _REASONS if total[reason]]
    left_out = ", ".join(f"{total[reason]:,} {_REASONS[reason]}" for reason in reasons)

    figures: dict[str, str | float] = {"Records read": total["read"], "Abstracts": total["kept"]}
    figures["Flagged as retracted"] = total["retracted"]
    blocks = [Stats(figures), *_source_notes(account), _account_table(account, reasons)]
    if years.notna().any():
        figures["Published"] = f"{years.min():.0f} to {years.max():.0f}"
        blocks.append(_years_chart(years))

    methods = f"We read {total['read']:,} records, which held {total['kept']:,} distinct papers with an abstract"
    methods += f" (left out: {left_out})." if left_out else "."
    if (account["source"] == PUBMED_SOURCE).any():
        queries = pd.read_parquet(results / "pubmed/queries.parquet")
        if len(queries):
            blocks += _searches(queries)
            methods = f"{_search_methods(queries)} {methods}"
        blocks.append(Text("PubMed records are courtesy of the U.S. National Library of Medicine."))
    findings = []
    if account["source"].str.startswith(STARTER_SAMPLE).any():
        findings.append("This is the starter sample. Little of it is about food, so the results only show the method.")
    return Section("Corpus", blocks, findings, methods)


def _source_notes(account: pd.DataFrame) -> list[Block]:
    notes: list[Block] = []
    if account["source"].str.startswith(STARTER_SAMPLE).any():
        notes.append(
            Note(
                "No source is configured, so this is the starter sample: two files of PubMed on every topic, "
                "with few abstracts about food. For a real study, set sources.pubmed.email or sources.files."
            )
        )
    if len(barren := account["source"][(account["no_abstract"] == account["read"]) & (account["read"] > 0)]):
        names = ", ".join(Path(source).name for source in barren.head(5))
        notes.append(
            Note(
                f"No abstract came from {names}{' and others' if len(barren) > 5 else ''}. "
                "PubMed's CSV has none: list it under sources.pubmed.pmids to download its papers."
            )
        )
    return notes


def _account_table(account: pd.DataFrame, reasons: list[str]) -> Table:
    frame = account[["source", "read", "kept", *reasons]]
    names = frame["source"].map(lambda source: Path(source).name)
    if names.is_unique:
        frame = frame.assign(source=names)
    if len(frame) > 1:
        total = pd.DataFrame([{"source": "All sources", **frame.drop(columns="source").sum()}])
        frame = pd.concat([total, frame], ignore_index=True)
    return Table(
        "record_account",
        frame.rename(columns={"kept": "in_corpus"}),
        "Every record read is in the corpus, or in corpus/left_out.parquet with a reason.",
    )


def _years_chart(years: "pd.Series[float]") -> Chart:
    counts = years.value_counts()
    figure, axes = new_figure(height=2.6)
    axes.bar(counts.index, counts, width=0.85)
    axes.set(xlabel="Year of first publication", ylabel="Abstracts")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    undated = f" {years.isna().sum():,} have no year." if years.isna().any() else ""
    return Chart("abstracts_by_year", figure, f"Abstracts by year.{undated}")


def _searches(queries: pd.DataFrame) -> list[Block]:
    shown = queries.rename(columns={"name": "search", "count": "hits"}).sort_values("hits", ascending=False)
    blocks: list[Block] = [Heading("PubMed searches")]
    if (queries["taken"] < queries["count"]).any():
        blocks.append(
            Note(
                f"Each search gave a sample of at most {queries['taken'].max():,} papers, so a link that "
                "looks new here may be known. Set sources.pubmed.max_per_query to null for the full study."
            )
        )
    caption = "The largest searches. pubmed/queries.parquet has each query and PubMed's translation of it."
    blocks.append(Table("pubmed_searches", shown[["search", "hits", "taken", "searched"]], caption, rows=10))
    if len(warned := shown[shown["warnings"] != ""]):
        caption = (
            f"PubMed dropped or did not find a term in {len(warned):,} of the searches. That is harmless for "
            "one of several spellings, but a term joined by AND changes what the search means."
        )
        blocks.append(Table("pubmed_warnings", warned[["search", "hits", "warnings"]], caption, rows=5))
    return blocks


def _search_methods(queries: pd.DataFrame) -> str:
    days = " to ".join(dict.fromkeys([queries["searched"].min(), queries["searched"].max()]))
    count = "one query" if len(queries) == 1 else f"{len(queries):,} queries"
    is_capped = (queries["taken"] < queries["count"]).any()
    cap = f", taking an even sample of at most {queries['taken'].max():,} hits from each" if is_capped else ""
    return f"We searched PubMed ({days}) with {count}{cap}."
