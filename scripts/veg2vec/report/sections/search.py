"""Each search method's answers side by side, their scores against judgements, and near-duplicates."""

from pathlib import Path
from typing import Any

import pandas as pd

from veg2vec.report.blocks import Block, Heading, Note, Section, Table, Text

SHOWN_QUESTIONS = 10

_METHODS = {
    "hybrid": "Hybrid",
    "hybrid-own": "Hybrid without encoder",
    "bm25": "BM25",
    "tfidf": "TF-IDF",
    "sif": "SIF",
    "wmd": "WMD",
}
_SCORE_HEADINGS = {
    "method": "Method",
    "ndcg_at_10": "nDCG@10",
    "precision_at_10": "Precision@10",
    "recall_at_10": "Recall@10",
    "reciprocal_rank": "Reciprocal rank",
    "unanswered": "Unanswered",
}
_DUPLICATE_HEADINGS = {
    "id": "Paper",
    "title": "Title",
    "other_id": "Other paper",
    "other_title": "Its title",
    "relative_distance": "Distance",
}


def build(results: Path) -> Section:
    folder = results / "search"
    answers = pd.read_parquet(folder / "answers.parquet", dtype_backend="numpy_nullable")
    blocks: list[Block] = [
        Text(
            "BM25 and TF-IDF match words. SIF and Word Mover's Distance (WMD) compare word vectors. "
            "The hybrid, which veg2vec ask uses, joins both kinds with the lexicon's synonyms. "
            "Retracted papers are left out."
        )
    ]
    blocks += _scores(pd.read_parquet(folder / "scores.parquet"))
    for number, (question, own) in enumerate(answers.groupby("question", sort=False), 1):
        if number <= SHOWN_QUESTIONS:
            blocks += [Heading(str(question)), *_side_by_side(own, number)]
    if len(answers):
        caption = "Every method's answers to every question."
        blocks.append(Table("search-answers", answers.drop(columns=["url", "note"]), caption, rows=0))
    blocks += _duplicates(pd.read_parquet(folder / "duplicates.parquet"))
    return Section(
        "Evidence search",
        blocks,
        methods="Abstracts were ranked against questions by a hybrid of BM25, lexicon synonyms and vector "
        "similarity with pseudo-relevance feedback, beside BM25, TF-IDF, SIF and Word Mover's Distance.",
    )


def _side_by_side(answers: pd.DataFrame, number: int) -> list[Block]:
    notes: list[Block] = [Note(note[0].upper() + note[1:]) for note in answers["note"].unique() if note]
    best = answers[answers["rank"].eq(1).fillna(False)]
    if best.empty:
        return notes
    rows = [
        {
            "Methods": ", ".join(agreeing["method"].map(_METHODS)),
            "Best sentence": agreeing["sentence"].iloc[0],
            "Paper": _describe(agreeing.iloc[0]),
            "PMID": agreeing["pmid"].iloc[0],
        }
        for _, agreeing in best.groupby("id", sort=False)
    ]
    table = pd.DataFrame(rows).astype({"PMID": "Int64"}).dropna(axis=1, how="all")
    return [Table(f"search-question-{number}", table, "The first answer of each method."), *notes]


def _describe(answer: "pd.Series[Any]") -> str:
    facts = [str(answer["year"])] if pd.notna(answer["year"]) else []
    facts += [answer["design"]] if answer["design"] != "unknown" else []
    facts += ["negated or harmful wording"] if answer["negated"] else []
    return f"{answer['title'] or answer['id']}" + (f" ({', '.join(facts)})" if facts else "")


def _scores(scores: pd.DataFrame) -> list[Block]:
    if scores.empty:
        return []
    table = scores.assign(method=scores["method"].map(_METHODS))[list(_SCORE_HEADINGS)]
    caption = f"Means over {scores['questions'].iloc[0]:,} judged questions. An unanswered one scores zero."
    return [Table("search-scores", table.rename(columns=_SCORE_HEADINGS), caption)]


def _duplicates(pairs: pd.DataFrame) -> list[Block]:
    heading = Heading("Near-duplicate abstracts")
    if pairs.empty:
        return [heading, Text("No two abstracts say the same in other words.")]
    caption = "Distance is WMD as a share of its usual value between two abstracts; 0 means the same words."
    table = pairs[list(_DUPLICATE_HEADINGS)].rename(columns=_DUPLICATE_HEADINGS)
    return [heading, Table("search-duplicates", table, caption, rows=10)]
