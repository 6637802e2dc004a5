"""The cost of indexing a corpus, and the time of each method over many real questions.

Usage: python benchmarks/search_speed.py index|query RESULTS. `index` builds RESULTS/search/index anew.
Needs VEG2VEC_DATA, for NFCorpus's questions.
"""

import os
import resource
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from veg2vec.search.index import INDEX
from veg2vec.search.judgements import read_queries
from veg2vec.search.searcher import Searcher, UnknownWordsError

QUESTION = "does garlic lower blood pressure?"


def time_indexing(results: Path) -> None:
    import pyarrow.parquet as pq

    from veg2vec.search.indexing import build_index

    designs = pq.read_table(results / "mentions/papers.parquet", columns=["design"])["design"]
    build_index(results, designs, results / INDEX)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    size = sum(file.stat().st_size for file in (results / INDEX).iterdir()) / 2**20
    print(f"Indexing: {time.process_time():.0f} CPU s, peak memory {peak:.2f} GB, {size:.0f} MB on disk")


def report(name: str, ask: Callable[[str], object], questions: list[str]) -> None:
    ask(QUESTION)
    seconds = []
    for question in questions:
        start = time.perf_counter()
        try:
            ask(question)
        except UnknownWordsError:
            continue
        seconds.append(time.perf_counter() - start)
    median, high = 1000 * np.percentile(seconds, [50, 95])
    print(f"{name}: median {median:.0f} ms, 95th percentile {high:.0f} ms, {len(seconds)} questions")


def time_queries(results: Path) -> None:
    data = Path(os.environ["VEG2VEC_DATA"]) / "search"
    questions = list(read_queries(data / "nfcorpus/queries.jsonl").values())[::22]
    questions += read_queries(data / "trec-covid-topics.xml").values()
    searcher = Searcher(results)
    print(f"{len(searcher.index):,} abstracts, {'with' if searcher.encoded else 'without'} an encoder")
    report("hybrid", searcher.ask, questions)
    for method in ("bm25", "tfidf", "sif", "wmd"):
        report(method, partial(searcher.ask, method=method), questions[::8])


if __name__ == "__main__":
    {"index": time_indexing, "query": time_queries}[sys.argv[1]](Path(sys.argv[2]))
