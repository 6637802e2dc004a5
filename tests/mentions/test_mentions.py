import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from discovery_run import run_mentions
from planted_links import as_abstracts
from veg2vec.mentions.evidence import Evidence
from veg2vec.mentions.index import Mentions
from veg2vec.mentions.pairs import count_pairs
from veg2vec.mentions.quotes import GAP, Quoter
from veg2vec.text.tokenized import TokenizedText

ROWS = [
    {"title": "Celery in mice", "abstract": "Diets differed. The effect was anti-tumour.", "year": 2012},
    {"abstract": "Apium graveolens and celery were anticancer in rats. It holds apigenin.", "year": 2008},
    {"abstract": "In a placebo-controlled trial, celery was not anticancer.", "year": None},
    {"abstract": "Celery mosaic is a disease. No antiviral or anticancer spray helps.", "year": 1999},
    {"abstract": "Nothing of note.", "year": 2000},
]


@pytest.fixture(scope="module")
def results(lexicon, tmp_path_factory):
    folder = tmp_path_factory.mktemp("results")
    run_mentions(as_abstracts(ROWS), lexicon, folder, kept=np.array([True, True, True, False, True]))
    return folder


def test_a_concept_counts_once_in_a_sentence_and_the_title_comes_first(results):
    mentions = pd.read_parquet(results / "mentions/mentions.parquet").query("row < 2")
    assert mentions[["id", "sentence", "concept"]].to_numpy().tolist() == [
        ["1", 0, "celery"],
        ["1", 2, "anticancer"],
        ["2", 0, "anticancer"],
        ["2", 0, "celery"],
        ["2", 1, "apigenin"],
    ]


def test_a_link_is_known_under_any_synonym_and_dated_by_kept_abstracts(results):
    pairs = pd.read_parquet(results / "mentions/pairs.parquet").set_index(["concept", "other"])
    assert pairs.loc["anticancer", "celery"].to_dict() == {"abstracts": 3, "first_year": 2008, "dropped_abstracts": 1}
    assert pairs.loc["antiviral", "celery"].to_dict() == {"abstracts": 0, "first_year": None, "dropped_abstracts": 1}


def test_evidence_puts_one_sentence_first_and_then_the_stronger_design(results):
    quotes = Evidence(results).quote([("celery", "anticancer")], top=5)
    assert quotes[["pmid", "design", "same_sentence", "negated"]].to_numpy().tolist() == [
        [3, "human trial", True, True],
        [2, "animal", True, False],
        [1, "animal", False, False],
    ]
    assert quotes["sentence"].iloc[2] == f"Celery in mice{GAP}The effect was anti-tumour."


def test_evidence_with_a_pmid_comes_before_any_without(lexicon, tmp_path):
    run_mentions(as_abstracts([{**ROWS[2], "pmid": None}, ROWS[0]]), lexicon, tmp_path)
    assert Evidence(tmp_path).quote([("celery", "anticancer")], top=1)["pmid"].tolist() == [2]


def test_dropped_abstracts_are_evidence_only_on_request(results):
    evidence, pairs = Evidence(results), [("kale", "celery"), ("celery", "antiviral")]
    assert evidence.quote(pairs, top=5).empty
    assert evidence.quote(pairs, top=5, kept=False)[["pair", "pmid"]].to_numpy().tolist() == [[1, 4]]


def test_quotes_come_from_the_right_row_of_any_row_group(tmp_path):
    texts = [f"Paper {row} opens. It goes on. Paper {row} ends." for row in range(10)]
    pd.DataFrame({"title": "", "abstract": texts}).to_parquet(tmp_path / "abstracts.parquet", row_group_size=4)
    rows = np.array([9, 0, 3, 4, 9])
    _, quotes = Quoter(tmp_path / "abstracts.parquet").quote(rows, np.full(5, 0), np.full(5, 2))
    assert quotes == [f"Paper {row} opens.{GAP}Paper {row} ends." for row in rows]


def test_a_corpus_without_mentions_gives_empty_tables(lexicon, tmp_path):
    run_mentions(as_abstracts(ROWS[-1:]), lexicon, tmp_path)
    assert pd.read_parquet(tmp_path / "mentions/pairs.parquet").empty
    assert Evidence(tmp_path).quote([("celery", "apigenin")], top=5).empty


@given(st.lists(st.tuples(st.lists(st.sampled_from("abcdx")), st.integers(2000, 2003), st.booleans()), min_size=1))
def test_pair_counts_agree_with_a_plain_loop(papers):
    documents, years, kept = zip(*papers, strict=True)
    mentions = Mentions.find(TokenizedText.from_words(documents, {word: word for word in "abcd"}))
    pairs = count_pairs(mentions, np.array(years, float), np.array(kept)).set_index(["concept", "other"])
    for one, other in [(one, other) for one in "abcd" for other in "abcd" if one < other]:
        shared = [(year, keep) for words, year, keep in papers if {one, other} <= set(words)]
        kept_years = [year for year, keep in shared if keep]
        found = pairs.loc[one, other].to_dict() if (one, other) in pairs.index else None
        expected = {
            "abstracts": len(kept_years),
            "first_year": min(kept_years, default=None),
            "dropped_abstracts": len(shared) - len(kept_years),
        }
        assert found == (expected if shared else None)
