import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from discovery_run import NO_LABELS, QUICK, run_cutoffs, run_discovery, run_mentions
from planted_links import CUTOFF, as_abstracts, planted_corpus
from veg2vec.config.discovery import DiscoveryConfig
from veg2vec.config.relevance import RelevanceConfig
from veg2vec.discovery.backtest import run_backtest
from veg2vec.discovery.links import METHODS, REPORTED
from veg2vec.discovery.outcomes import Hindsight
from veg2vec.discovery.slices import keep_until

PLANT_BIOLOGY = "Arabidopsis mutant seedlings showed root expression in transgenic lines."


def summary_of(results, link="subject-effect"):
    summary = pd.read_parquet(results / "discovery/summary.parquet")
    return summary[summary["link"] == link].set_index(["method", "measure"])["value"]


def test_links_planted_through_bridges_are_recovered(planted, results):
    ranking = pd.read_parquet(results / f"discovery/rankings/{CUTOFF}.parquet").set_index(["subject", "target"])
    withheld = ranking[ranking.index.isin(planted.withheld)]
    assert len(withheld) > 50
    # Of an effect's 110 or so candidates, about a dozen share its mechanism.
    assert (withheld["veg2vec"] <= 20).mean() > 0.95
    assert (withheld["popularity"] <= 20).mean() < 0.35
    assert summary_of(results)["veg2vec", "matched_lift"] > 4


def test_with_nothing_planted_matched_lift_is_near_one(lexicon, tmp_path):
    summary = summary_of(run_discovery(planted_corpus(lexicon, planted=False).abstracts, lexicon, tmp_path))
    assert summary["veg2vec", "matched_lift"] == pytest.approx(1, abs=0.3)
    assert summary["veg2vec", "lift@50"] > 1.1  # Popularity itself still tells.
    assert summary["veg2vec", "calibration_error"] < 0.05


def test_every_link_is_scored_by_every_method(results):
    backtest = pd.read_parquet(results / "discovery/backtest.parquet")
    expected = {(link.name, CUTOFF, method, k) for link in REPORTED for method in METHODS for k in (10, 50)}
    assert set(backtest[["link", "cutoff", "method", "k"]].itertuples(index=False, name=None)) == expected
    assert backtest["precision"].between(backtest["low"], backtest["high"]).all()


def test_precision_agrees_with_a_search_of_the_abstracts(planted, results):
    abstracts = planted.abstracts.to_pandas()
    later = abstracts["abstract"][abstracts["year"].between(CUTOFF + 1, CUTOFF + 5)]
    stated = set(later.str.extract(r"(\w+) was studied for (\w+)").dropna().itertuples(index=False, name=None))
    top = pd.read_parquet(results / f"discovery/rankings/{CUTOFF}.parquet").query(
        "link == 'subject-effect' and veg2vec <= 10"
    )
    precision = top.set_index(["subject", "target"]).index.isin(stated).mean()
    assert summary_of(results)["veg2vec", "precision@10"] == pytest.approx(precision)
    timeline = pd.read_parquet(results / "discovery/timeline.parquet").query(
        "link == 'subject-effect' and method == 'veg2vec'"
    )
    assert timeline["share"].is_monotonic_increasing
    assert timeline["share"].iloc[-1] == pytest.approx(summary_of(results)["veg2vec", "precision@50"])


def test_changing_abstracts_after_the_cutoff_changes_no_byte_of_its_ranking(planted, lexicon, tmp_path):
    rows = planted.abstracts.select(["abstract", "year"]).to_pylist()
    rows = [{**row, "abstract": f"{row['abstract']} Volunteers ate onion."} for row in rows]
    rows += [{"abstract": f"{PLANT_BIOLOGY} Line {n} of rice.", "year": 2001 + n % 20} for n in range(200)]
    rows = [rows[row] for row in np.random.default_rng(0).permutation(len(rows))]
    rewritten = f"Acerola, saffron and quercetin were antiviral in patients. {PLANT_BIOLOGY}"
    changed = [{**row, "abstract": rewritten} if row["year"] > CUTOFF else row for row in rows]
    changed.append({"abstract": rewritten, "year": None})
    labels = pd.DataFrame({"id": [str(n) for n in range(1, 201)], "label": "relevant"})
    labels = labels[[row["year"] <= CUTOFF and PLANT_BIOLOGY not in row["abstract"] for row in rows[:200]]]

    files = []
    for name, version in (("same", rows), ("changed", changed)):
        corpus = run_mentions(as_abstracts(version), lexicon, tmp_path / name)
        rankings = run_cutoffs(corpus, tmp_path / name, relevance=RelevanceConfig(), labels=labels)
        assert rankings[CUTOFF]["probability"].notna().any()
        names = f"rankings/{CUTOFF}", f"slices/{CUTOFF}/vectors"
        files.append([(tmp_path / name / f"discovery/{file}.parquet").read_bytes() for file in names])
    assert files[0] == files[1]


def test_a_slice_too_uniform_for_a_classifier_keeps_all_that_name_a_plant(planted, lexicon, tmp_path):
    corpus = run_mentions(planted.abstracts, lexicon, tmp_path)
    assert len(keep_until(corpus, 2004, NO_LABELS, RelevanceConfig()).text) == (corpus.years <= 2004).sum()


def test_a_ranker_learns_only_from_closed_horizons():
    config = DiscoveryConfig(cutoffs=[2019, 2015, 2015], horizon=3)
    assert config.lesson_years(2015) == [2008, 2010, 2012]
    assert config.slice_years == [2008, 2010, 2012, 2014, 2015, 2016, 2019]


def test_a_horizon_that_is_still_open_is_not_scored(results):
    ranking = pd.read_parquet(results / f"discovery/rankings/{CUTOFF}.parquet")
    tables = run_backtest({CUTOFF: ranking}, Hindsight.of_today(results / "mentions"), horizon=6)
    assert tables["backtest"].empty
    assert tables["cutoffs"]["note"].tolist() == ["The corpus's last full year is 2020, before the horizon closes."]


@pytest.mark.parametrize(("in_2020", "is_tested"), [(0.25, False), (0.9, True)])
def test_a_year_that_is_covered_in_part_closes_no_horizon(planted, lexicon, results, tmp_path, in_2020, is_tested):
    years = planted.abstracts["year"].to_numpy()
    kept = (years < 2020) | (np.random.default_rng(0).random(len(years)) < in_2020)
    run_mentions(planted.abstracts, lexicon, tmp_path, kept)
    ranking = pd.read_parquet(results / f"discovery/rankings/{CUTOFF}.parquet")
    tables = run_backtest({CUTOFF: ranking}, Hindsight.of_today(tmp_path / "mentions"), horizon=5)
    assert tables["cutoffs"]["tested"].tolist() == [is_tested]


def test_without_earlier_years_only_baselines_are_tested(planted, lexicon, tmp_path):
    recent = planted.abstracts.filter(pa.array(planted.abstracts["year"].to_numpy() > CUTOFF - QUICK.horizon))
    run_discovery(recent, lexicon, tmp_path)
    assert set(summary_of(tmp_path).index.unique("method")) == {"random", "popularity", "cosine", "mat2vec", "abc"}
    assert "only baselines" in pd.read_parquet(tmp_path / "discovery/cutoffs.parquet")["note"].item()
