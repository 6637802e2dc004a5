"""Runs the mentions and discovery stages on a small corpus, without the workflow engine."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from veg2vec.config.discovery import DiscoveryConfig
from veg2vec.config.phrases import PhrasesConfig
from veg2vec.config.relevance import RelevanceConfig
from veg2vec.discovery.backtest import write_backtest
from veg2vec.discovery.hypotheses import write_hypotheses
from veg2vec.discovery.outcomes import Hindsight
from veg2vec.discovery.ranking import rank_candidates
from veg2vec.discovery.slices import Corpus, keep_until, write_slice
from veg2vec.mentions.design import study_designs
from veg2vec.mentions.tables import write_mentions
from veg2vec.text.tokenizer import Tokenizer

QUICK = DiscoveryConfig(cutoffs=[2015], top=10, vectors={"vector_size": 16, "epochs": 5, "sample": 0, "seeds": 2})
NO_LABELS = pd.DataFrame({"id": pd.array([], "str"), "label": pd.array([], "str")})
NO_CLASSIFIER = RelevanceConfig(classifier=False)


def run_mentions(abstracts, lexicon, results, kept=None):
    text = Tokenizer(lexicon).tokenize(abstracts["abstract"], abstracts["title"], abstracts["id"].to_pylist())
    corpus, scores = _made(results / "corpus") / "abstracts.parquet", _made(results / "relevance") / "scores.parquet"
    lexicon.save(_made(results / "lexicon"))
    pq.write_table(abstracts, corpus, row_group_size=2 + len(abstracts) // 4)
    pd.DataFrame({"kept": np.ones(len(text), bool) if kept is None else kept}).to_parquet(scores)
    write_mentions(text, corpus, scores, pa.chunked_array([study_designs(abstracts)]), _made(results / "mentions"))
    return Corpus(text, abstracts, lexicon)


def run_cutoffs(corpus, results, config=QUICK, relevance=NO_CLASSIFIER, labels=NO_LABELS):
    for year in config.slice_years:
        write_slice(keep_until(corpus, year, labels, relevance), PhrasesConfig(), config, _slice(results, year))
    return {year: _rank(results, year, config.lesson_years(year), config) for year in config.cutoffs}


def run_discovery(abstracts, lexicon, results, config=QUICK, kept=None):
    corpus = run_mentions(abstracts, lexicon, results, kept)
    rankings = run_cutoffs(corpus, results, config)
    hindsight = Hindsight.of_today(results / "mentions")
    write_backtest(rankings, hindsight, config.horizon, results / "discovery")
    write_slice(corpus.select(hindsight.kept), PhrasesConfig(), config, _slice(results, "today"))
    today = _rank(results, "today", config.slice_years, config)
    write_hypotheses(results, today, None, config.top, results / "discovery")
    return results


def _rank(results, cutoff, years, config):
    earlier = {year: _slice(results, year) for year in years}
    ranking = rank_candidates(_slice(results, cutoff), earlier, results / "mentions", config.horizon)
    ranking.to_parquet(_made(results / "discovery/rankings") / f"{cutoff}.parquet", index=False)
    return ranking


def _slice(results, cutoff):
    return _made(results / f"discovery/slices/{cutoff}")


def _made(folder):
    folder.mkdir(parents=True, exist_ok=True)
    return folder
