import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from discovery_run import QUICK, run_discovery
from eutils_server import EutilsServer
from planted_links import as_abstracts
from pubmed_index import invented_papers
from veg2vec.config.sources import PubmedConfig
from veg2vec.discovery.hypotheses import write_hypotheses
from veg2vec.discovery.published import count_published
from veg2vec.report.blocks import Chart, Note, Table
from veg2vec.report.leads import unwritten_links
from veg2vec.report.sections.discovery import build


@pytest.fixture(scope="module")
def words_of(planted):
    abstracts = planted.abstracts.to_pandas()
    return dict(zip(abstracts["pmid"], abstracts["abstract"].str.findall(r"\w+").map(set), strict=True))


def read(results, name):
    return pd.read_parquet(results / f"discovery/{name}.parquet")


@pytest.mark.parametrize(("name", "target"), [("hypotheses", "effect"), ("compound_hypotheses", "compound")])
def test_no_hypothesis_is_already_co_mentioned(results, words_of, name, target):
    hypotheses = read(results, name)
    assert len(hypotheses) > 200
    for pair in map(set, hypotheses[["subject", target]].to_numpy()):
        assert not any(pair <= words for words in words_of.values())


def test_each_effect_has_both_views(results):
    for _, rows in read(results, "hypotheses").groupby("effect"):
        for rank, score in (("rank", "probability"), ("surprise_rank", "times_expected")):
            top = rows.nsmallest(QUICK.top, rank)
            assert top[rank].tolist() == list(range(1, QUICK.top + 1))
            assert top[score].is_monotonic_decreasing
        assert rows["rank"].between(rows["best_rank"], rows["worst_rank"]).all()


def test_the_papers_of_each_half_name_its_two_concepts(results, words_of):
    bridges = read(results, "bridges")
    assert len(bridges) > 200
    for bridge in bridges.to_dict("records"):
        for end in ("subject", "target"):
            assert len(bridge[f"{end}_pmids"]) == min(2, bridge[f"{end}_abstracts"])
            assert all({bridge[end], bridge["bridge"]} <= words_of[pmid] for pmid in bridge[f"{end}_pmids"])
    assert all(
        row.concept in row.sentence and row.bridge in row.sentence for row in read(results, "evidence").itertuples()
    )


def test_a_co_mention_in_a_dropped_abstract_is_a_flag(planted, lexicon, results, tmp_path):
    best = read(results, "hypotheses").iloc[0]
    extra = as_abstracts([{"id": "x", "pmid": None, "abstract": f"{best.subject} is {best.effect}.", "year": 2020}])
    abstracts = pa.concat_tables([planted.abstracts, extra])
    run_discovery(abstracts, lexicon, tmp_path, kept=np.arange(len(abstracts)) < len(planted.abstracts))
    flagged = read(tmp_path, "hypotheses").query("dropped_abstracts > 0")
    assert flagged[["subject", "effect"]].to_numpy().tolist() == [[best.subject, best.effect]]
    assert unwritten_links(flagged).empty


def test_hypotheses_that_pubmed_already_has_are_marked(results, lexicon, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NCBI_API_KEY", "0123abcd")
    ranking = read(results, "rankings/today").query("target == 'anticancer'")
    first, second, _never_in_pubmed = ranking.nsmallest(3, "rank")["subject"]
    papers = invented_papers(3, abstract=[f"{first} is anticancer."] * 2 + [f"{second} is tasty."])
    with EutilsServer(papers) as server:
        published = count_published(ranking, lexicon, 3, PubmedConfig(email="me@example.org", base_url=server.url))
    write_hypotheses(results, ranking, published, QUICK.top, tmp_path)
    hypotheses = pd.read_parquet(tmp_path / "hypotheses.parquet")
    assert hypotheses[["pubmed_hits", "published"]][:3].to_numpy().tolist() == [[2, True], [0, False], [0, False]]
    assert hypotheses["published"].notna().sum() == len(published) <= 6
    assert unwritten_links(hypotheses[:3]).index.tolist() == [1, 2]


def test_the_report_shows_the_backtest_and_says_what_a_probability_means(results):
    section = build(results)
    names = {block.name for block in section.blocks if isinstance(block, Table | Chart)}
    assert names >= {"discovery-summary", "discovery-over-time", "hypotheses-likely", "hypotheses-surprising"}
    assert any("not of a health benefit" in block.text for block in section.blocks if isinstance(block, Note))


@pytest.mark.parametrize("year", [2020, None])
def test_a_corpus_without_history_gets_leads_but_no_probability(planted, lexicon, tmp_path, year):
    abstracts = as_abstracts([{"abstract": text, "year": year} for text in planted.abstracts["abstract"].to_pylist()])
    hypotheses = read(run_discovery(abstracts, lexicon, tmp_path), "hypotheses")
    assert len(hypotheses) > 200
    assert hypotheses["probability"].isna().all()
    assert read(tmp_path, "backtest").empty
    assert "too few years or mentions" in build(tmp_path).findings[0]


@pytest.mark.parametrize("kept", [True, False])
def test_a_thin_corpus_gives_empty_tables_of_the_same_types(planted, lexicon, results, tmp_path, kept):
    run_discovery(planted.abstracts[:20], lexicon, tmp_path, kept=np.full(20, kept))
    for name in ("hypotheses", "bridges", "evidence", "backtest", "rankings/today"):
        assert read(tmp_path, name).empty
        assert read(tmp_path, name).dtypes.equals(read(results, name).dtypes)
    assert not any(isinstance(block, Table | Chart) for block in build(tmp_path).blocks)
