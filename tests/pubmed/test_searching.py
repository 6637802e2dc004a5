from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from pubmed_index import invented_papers
from veg2vec.config.root import load_config
from veg2vec.config.sources import PubmedConfig
from veg2vec.errors import InputError
from veg2vec.lexicon.model import Lexicon
from veg2vec.pubmed.client import ServiceError
from veg2vec.pubmed.counting import count_hits
from veg2vec.pubmed.esearch import parse_reply
from veg2vec.pubmed.pmid_lists import listed_pmids, read_pmids
from veg2vec.pubmed.queries import search_queries
from veg2vec.pubmed.searches import sample

ONE_DAY = pd.Timestamp("2020-01-01")


def test_hits_past_the_cap_on_one_day_are_all_listed(serve, retrieve):
    papers = invented_papers(10_050, created=ONE_DAY)
    server = serve(papers)
    assert retrieve(server, queries="meals", fetch=False).hits["pmid"].tolist() == papers["pmid"].tolist()
    assert len(server.requests) == 2


@pytest.mark.parametrize("order", ["oldest first", "shuffled"])
def test_splitting_does_not_depend_on_the_order_of_hits(serve, retrieve, order):
    papers = invented_papers(25_000)
    server = serve(papers)
    server.index.papers = papers if order == "oldest first" else papers.sample(frac=1, random_state=0)
    assert retrieve(server, queries="all[sb]", fetch=False).hits["pmid"].tolist() == papers["pmid"].tolist()


@pytest.mark.parametrize("uid_ranges", ["refused", "ignored"])
def test_creation_dates_split_a_search_when_pmid_ranges_do_not(serve, retrieve, uid_ranges):
    papers = invented_papers(10_050)
    hits = retrieve(serve(papers, uid_ranges=uid_ranges), queries="meals", fetch=False).hits
    assert hits["pmid"].tolist() == papers["pmid"].tolist()


@pytest.mark.parametrize("uid_ranges", ["honoured", "refused"])
def test_an_open_ended_date_range_applies_to_every_piece(serve, retrieve, uid_ranges):
    papers = invented_papers(12_000)
    found = retrieve(serve(papers, uid_ranges=uid_ranges), queries="meals", published_from=2002, fetch=False)
    assert found.hits["pmid"].tolist() == papers["pmid"][papers["year"] >= 2002].tolist()


def test_a_search_that_cannot_be_listed_fails(serve, retrieve):
    server = serve(invented_papers(10_050, created=ONE_DAY), uid_ranges="refused")
    with pytest.raises(InputError, match=r"counts 10,050 hits .* 10,050 records share the day 2020-01-01"):
        retrieve(server, queries="meals")


def test_pieces_that_fall_short_of_the_count_fail(serve, retrieve, monkeypatch):
    server = serve(invented_papers(10_050))
    between = server.index.between
    monkeypatch.setattr(server.index, "between", lambda *span: between(*span) & (np.arange(10_050) < 10_049))
    with pytest.raises(InputError, match="the pieces add up to 10,049"):
        retrieve(server, queries="meals")


def test_queries_go_unchanged_and_dropped_terms_are_reported(serve, retrieve, caplog):
    server = serve(invented_papers(6))
    queries = ['"black garlic"', "black garlic", "Garlic"]
    table = retrieve(server, queries=queries, fetch=False).queries
    assert {request.parameters["term"] for request in server.requests} == set(queries)
    assert table[["count", "translation", "warnings"]].to_numpy().tolist() == [
        [0, '"black garlic"', 'QuotedPhraseNotFound: "black garlic"'],
        [4, "black garlic", "PhraseNotFound: black"],
        [4, "garlic", ""],
    ]
    assert table["searched"].str.fullmatch(r"\d{4}-\d\d-\d\d").all()
    assert "PhraseNotFound: black" in caplog.text


def test_a_sample_is_even_and_grows_by_adding():
    pmids = np.sort(np.random.default_rng(0).choice(40_000_000, 50_000, replace=False))
    small, large = sample(pmids, 1000), sample(pmids, 2000)
    assert np.histogram(small, 5, (0, 40_000_000))[0] == pytest.approx([200] * 5, abs=40)
    assert set(small) < set(large)


def test_counts_list_nothing_and_are_remembered(serve):
    server = serve(invented_papers(12))
    config = PubmedConfig(email="me@example.org", base_url=server.url, published_from=2010)
    for _ in range(2):
        assert count_hits(["garlic AND onion", "onion", "onion"], config)["count"].tolist() == [4, 6, 6]
    assert [request.parameters["retmax"] for request in server.requests] == ["0", "0"]


def test_lexicon_queries(lexicon):
    queries = search_queries(lexicon, ["food", "compound"])
    assert '"bitter gourds"[tiab] OR ' in queries["bitter melon"]
    assert '"momordica charantia"[tiab]' in queries["bitter melon"]
    assert '(("date"[ti] OR "dates"[ti]) AND (' in queries["date"]
    assert '"date"[tiab]' not in queries["date"]
    assert " AND " in queries["calcium"]
    assert " AND " not in queries["quercetin"]
    assert "hypertension" not in queries


def test_each_lexicon_entry_gets_a_search(serve, retrieve, lexicon, tmp_path):
    wanted = ["garlic", "onion"]
    concepts, names = (table[table["concept"].isin(wanted)] for table in (lexicon.concepts, lexicon.names))
    Lexicon(concepts, names).save(tmp_path)
    found = retrieve(serve(invented_papers(12)), tmp_path, max_per_query=7, fetch=False)
    queries = found.queries.set_index("name").loc[wanted]
    assert queries[["count", "taken"]].to_numpy().tolist() == [[8, 7], [6, 6]]
    assert '"allium sativum"' in queries.loc["garlic", "warnings"]
    assert '"garlics"' not in queries.loc["garlic", "warnings"]


@pytest.mark.parametrize(
    "content",
    [
        "11\n12\n\n11\n",
        "\ufeff11, 12",
        "PMID: 11\r\nPMID: 12",
        "PMID\n11.0\n12.0",
        "Title;PubMed ID\nA;12\nB;11",
    ],
)
def test_pmid_lists(content):
    Path("list.txt").write_text(content, "utf-8")
    assert read_pmids(Path("list.txt")) == [11, 12]


@pytest.mark.parametrize(
    "content", ["31,452,104\n17,256,959", "PMID 31452104\nPMID 17256959", "# garlic\n31452104,\n17256959,\n"]
)
def test_pmid_lists_as_people_type_them(content):
    Path("list.txt").write_text(content)
    assert read_pmids(Path("list.txt")) == [17256959, 31452104]


def test_a_column_of_years_is_not_taken_for_pmids():
    Path("list.txt").write_text("31452104\t2019\n17256959\t2007\n")
    with pytest.raises(InputError, match="line 1: pmid '2019' may be a year"):
        read_pmids(Path("list.txt"))


def test_pmids_typed_without_brackets():
    config = PubmedConfig(email="me@example.org", pmids="31452104, 17256959")
    assert listed_pmids(config) == {"sources.pubmed.pmids": [17256959, 31452104]}


def test_a_bad_pmid_is_named():
    Path("list.txt").write_text("11\n12 PMC13\n")
    with pytest.raises(InputError, match="line 2: pmid 'PMC13' is not a PMID"):
        read_pmids(Path("list.txt"))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"email": "me"}, "must be an email address"),
        ({"queries": "garlic"}, "need email"),
        ({"base_url": "http://example.org/"}, "must start with https"),
        ({"published_from": "01/02/2020"}, "must be a year or a date"),
        ({"published_from": 2021, "published_to": "2020-02"}, "is after"),
        ({"api_key": "secret"}, "set the environment variable NCBI_API_KEY"),
    ],
)
def test_bad_settings(settings, message):
    with pytest.raises(InputError, match=message) as error:
        load_config(overrides={"sources": {"pubmed": settings}})
    assert "secret" not in str(error.value)


def test_real_replies(real_data):
    replies = {path.stem: path.read_bytes() for path in (real_data / "eutils-replies").iterdir()}
    assert parse_reply(replies["esearch_hits"], 100).count == 42_249
    assert parse_reply(replies["esearch_phrase_not_found"], 100).warnings == ["PhraseNotFound: abcXYZ"]
    with pytest.raises(ServiceError, match="Invalid db name"):
        parse_reply(replies["error_epost"], 100)
