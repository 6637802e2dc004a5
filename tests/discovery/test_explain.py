import json
import shutil

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from discovery_run import run_mentions
from planted_links import CUTOFF, as_abstracts
from veg2vec.cli.main import main

ROWS = [
    {"abstract": "Prunus avium is rich in quercetin.", "year": 2004},
    {"abstract": "In rats, cherries did not raise quercetin.", "year": 2011},
    {"abstract": "Tricetin resembles quercetin.", "year": None, "pmid": None, "id": "a-book"},
    {"abstract": "Cherry trees lack tricetin.", "year": 2015},
]


@pytest.fixture(scope="module")
def small(lexicon, tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    run_mentions(as_abstracts(ROWS), lexicon, folder, kept=np.array([True, True, True, False]))
    return folder


def explain(results, *arguments):
    return CliRunner().invoke(main, ["explain", *arguments, "--results", str(results)])


def as_json(results, *pair):
    (explanation,) = json.loads(explain(results, *pair, "--json").stdout)
    return explanation


def test_a_known_pair_in_any_order_and_under_any_name(small):
    explanation = as_json(small, "Quercetin", "Prunus avium")
    assert explanation == as_json(small, "cherries", "quercetin")
    assert [explanation[key] for key in ("subject", "known", "abstracts", "first_year")] == ["cherry", True, 2, 2004]
    assert "PMID 2, 2011, animal, NEGATED OR HARMFUL WORDING" in explain(small, "cherry", "quercetin").stdout


def test_an_unknown_pair_shows_its_bridges_and_the_dropped_abstract(small):
    explanation = as_json(small, "cherry", "tricetin")
    assert (explanation["known"], explanation["first_year"], explanation["evidence"]) == (False, None, [])
    assert [quote["pmid"] for quote in explanation["dropped_evidence"]] == [4]
    assert [(bridge["bridge"], bridge["subject_pmids"]) for bridge in explanation["bridges"]] == [("quercetin", [2, 1])]


def test_the_papers_of_a_bridge_carry_their_design_and_wording(small):
    line = "with cherry in 2 abstracts: PMID 2, 2011, animal, NEGATED OR HARMFUL WORDING; PMID 1, 2004, design unknown"
    assert line in explain(small, "cherry", "tricetin").stdout


def test_an_abstract_without_pmid_or_year_is_cited_by_its_id(small):
    assert "  a-book, design unknown\n" in explain(small, "tricetin", "quercetin").stdout


def test_a_concept_that_the_corpus_lacks_is_named(small):
    assert "No kept abstract names kale." in explain(small, "kale", "quercetin").stdout


def test_the_rank_at_each_cutoff(planted, results):
    ranking = pd.read_parquet(results / f"discovery/rankings/{CUTOFF}.parquet").set_index(["subject", "target"])
    pairs = pd.read_parquet(results / "mentions/pairs.parquet").set_index(["concept", "other"]).index
    pair = min(pair for pair in planted.withheld if pair in ranking.index and tuple(sorted(pair)) in pairs)
    then, today = as_json(results, *pair)["ranks"]
    assert (then["cutoff"], then["rank"], today["status"]) == (str(CUTOFF), ranking["rank"][pair], "already known")
    assert f"{CUTOFF}   {then['rank']} of {then['candidates']}, probability" in explain(results, *pair).stdout


def test_a_link_that_only_the_cutoffs_own_filter_kept_was_known_then(results, tmp_path):
    copy = shutil.copytree(results, tmp_path / "results")
    path = copy / f"discovery/rankings/{CUTOFF}.parquet"
    ranking = pd.read_parquet(path)
    ranking.iloc[1:].to_parquet(path)
    assert as_json(copy, *ranking.iloc[0][["subject", "target"]])["ranks"][0]["status"] == "already known"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["chery", "tricetin"], "did you mean 'cherry'"),
        (["cherry", "xylophone"], "add it to the lexicon"),
        (["cherry", "Prunus avium"], "both name cherry"),
    ],
)
def test_bad_names_get_one_line(small, arguments, message):
    run = explain(small, *arguments)
    assert (run.exit_code, len(run.stderr.splitlines())) == (1, 1)
    assert message in run.stderr


def test_a_folder_without_mentions_gets_one_line(tmp_path):
    assert "run the 'discover' target" in explain(tmp_path, "cherry", "tricetin").stderr
