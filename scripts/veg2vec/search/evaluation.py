"""Scores every method against relevance judgements."""

import logging
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import ir_measures
import pandas as pd

from veg2vec.errors import InputError
from veg2vec.progress import progress
from veg2vec.search.judgements import read_judgements, read_queries
from veg2vec.search.searcher import Searcher, UnknownWordsError

logger = logging.getLogger(__name__)

DEPTH = 10
MEASURES = {
    "ndcg_at_10": ir_measures.nDCG @ DEPTH,
    "precision_at_10": ir_measures.P @ DEPTH,
    "recall_at_10": ir_measures.R @ DEPTH,
    "reciprocal_rank": ir_measures.RR,
}


def write_evaluation(results: Path, queries: Path, judgements: Path, path: Path) -> None:
    searcher = Searcher(results)
    table = evaluate(searcher, read_queries(queries), read_judgements(judgements), searcher.methods)
    table.to_parquet(path, index=False)
    logger.info("%s", table.to_string(index=False, float_format="{:.3f}".format))


def write_no_evaluation(path: Path) -> None:
    """An empty table, so that the scores of an earlier run do not linger in the report."""
    pd.DataFrame(columns=["method", *MEASURES, "questions", "unanswered"]).to_parquet(path, index=False)


def evaluate(
    searcher: Searcher,
    queries: Mapping[str, str],
    judgements: Mapping[str, dict[str, int]],
    methods: Iterable[str],
) -> pd.DataFrame:
    """Means over all judged questions. An unanswered one scores zero, so silence gains nothing."""
    judged = {name: grades for name, grades in judgements.items() if name in queries}
    if not judged:
        raise InputError(f"no judged question is among the queries; the first judged id is '{next(iter(judgements))}'")
    if len(judged) < len(judgements):
        logger.warning("%d judged questions are not among the queries.", len(judgements) - len(judged))
    names = _document_names(searcher, {document for grades in judged.values() for document in grades})
    evaluator = ir_measures.evaluator(MEASURES.values(), judged)
    rows: list[dict[str, Any]] = []
    for method in methods:
        asked = progress(judged, f"Scoring {method}", len(judged))
        run = {name: ranking for name in asked if (ranking := _ranking(searcher, queries[name], method, names))}
        means = evaluator.calc_aggregate(run)
        scores = {column: float(means[measure]) for column, measure in MEASURES.items()}
        rows.append({"method": method, **scores, "questions": len(judged), "unanswered": len(judged) - len(run)})
    return pd.DataFrame(rows)


def _document_names(searcher: Searcher, judged: set[str]) -> list[str]:
    """What the judgements call each abstract: its id, or else its PMID."""
    columns = (searcher.index.papers[column].to_pylist() for column in ("id", "pmid"))
    names = [
        str(pmid) if own not in judged and str(pmid) in judged else own for own, pmid in zip(*columns, strict=True)
    ]
    missing = judged.difference(names)
    if missing == judged:
        raise InputError(f"no judged document, such as '{min(judged)}', is in the corpus, by id or by PMID")
    if missing:
        logger.warning("%d of %d judged documents are not in the corpus.", len(missing), len(judged))
    return names


def _ranking(searcher: Searcher, question: str, method: str, names: list[str]) -> dict[str, float]:
    try:
        rows = searcher.rank(question, DEPTH, method).rows
    except UnknownWordsError:
        return {}
    # Places and not scores, or the evaluator would break ties in its own way.
    return {names[row]: float(DEPTH - place) for place, row in enumerate(rows.tolist())}
