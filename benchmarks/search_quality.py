"""Every search method on NFCorpus, beside bm25s with its own tokeniser and stemming.

Usage: python benchmarks/search_quality.py RESULTS dev|train, where RESULTS is a run of the search target
with NFCorpus's corpus.jsonl as its only source. Needs VEG2VEC_DATA.
"""

import os
import sys
from pathlib import Path

import bm25s
import ir_measures
import Stemmer

from veg2vec.search.evaluation import DEPTH, MEASURES, evaluate
from veg2vec.search.judgements import read_judgements, read_queries
from veg2vec.search.searcher import Searcher

NFCORPUS = Path(os.environ["VEG2VEC_DATA"]) / "search/nfcorpus"


def stock_bm25(searcher: Searcher, queries: dict[str, str], judgements: dict[str, dict[str, int]]) -> float:
    papers = searcher.index.papers.to_pylist()
    options = {"stemmer": Stemmer.Stemmer("english"), "show_progress": False}
    texts = [f"{paper['title']} {paper['abstract']}" for paper in papers]
    library = bm25s.BM25()
    library.index(bm25s.tokenize(texts, **options), show_progress=False)
    asked = bm25s.tokenize([queries[name] for name in judgements], **options)
    found = library.retrieve(asked, k=DEPTH, show_progress=False)
    run = {
        name: {papers[row]["id"]: float(score) for row, score in zip(rows, scores, strict=True) if score}
        for name, rows, scores in zip(judgements, found.documents, found.scores, strict=True)
    }
    measure = MEASURES["ndcg_at_10"]
    return float(ir_measures.calc_aggregate([measure], judgements, run)[measure])


if __name__ == "__main__":
    searcher = Searcher(Path(sys.argv[1]))
    queries = read_queries(NFCORPUS / "queries.jsonl")
    judgements = read_judgements(NFCORPUS / f"qrels/{sys.argv[2]}.tsv")
    table = evaluate(searcher, queries, judgements, searcher.methods).set_index("method")
    table["times_bm25"] = table["ndcg_at_10"] / table["ndcg_at_10"]["bm25"]
    print(table.round(4).to_string())
    print(f"bm25s with its own tokeniser: {stock_bm25(searcher, queries, judgements):.4f}")
