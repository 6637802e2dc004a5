"""Answers the configured questions with every method."""

import logging
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from veg2vec.config.search import SearchConfig
from veg2vec.progress import progress
from veg2vec.search.judgements import read_queries
from veg2vec.search.searcher import Searcher, UnknownWordsError

logger = logging.getLogger(__name__)

ANSWERS = pa.schema(
    {
        "question": pa.string(),
        "method": pa.string(),
        "rank": pa.int64(),
        "id": pa.string(),
        "title": pa.string(),
        "sentence": pa.string(),
        "score": pa.float64(),
        "year": pa.int64(),
        "design": pa.string(),
        "negated": pa.bool_(),
        "pmid": pa.int64(),
        "url": pa.string(),
        "note": pa.string(),
    }
)


def write_answers(results: Path, config: SearchConfig, path: Path) -> None:
    questions = list(config.questions)
    if config.queries and not config.judgements:
        questions += read_queries(Path(config.queries)).values()
    searcher = Searcher(results)
    tables = [
        _answer(searcher, question, method, config.top)
        for question in progress(dict.fromkeys(questions), "Answering", len(questions))
        for method in searcher.methods
    ]
    pq.write_table(pa.concat_tables([ANSWERS.empty_table(), *tables]), path)
    logger.info("Answered %d questions.", len(set(questions)))


def _answer(searcher: Searcher, question: str, method: str, top: int) -> pa.Table:
    """A question without an answer keeps one row, whose note says why."""
    try:
        found = searcher.ask(question, top, method)
        note = " ".join(found.attrs["notes"]) or ("" if len(found) else "Nothing found.")
    except UnknownWordsError as error:
        found, note = pd.DataFrame(), str(error)
    rows = [{**row, "rank": rank} for rank, row in enumerate(pa.table(found).to_pylist(), 1)] or [{}]
    shared = {"question": question, "method": method, "note": note}
    return pa.Table.from_pylist([row | shared for row in rows], ANSWERS)
