import logging
from pathlib import Path

import pytest
from click.testing import CliRunner

from eutils_server import FAULTS
from pubmed_index import invented_papers
from veg2vec.cli.main import main
from veg2vec.corpus.records import Kind
from veg2vec.errors import InputError
from veg2vec.pubmed import batches


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(batches, "BATCH", 5)


def once_each(fault):
    seen = set()
    return lambda request: None if request.utility in seen else (seen.add(request.utility), fault)[1]


def test_each_pmid_is_fetched_once_however_many_queries_hit_it(serve, retrieve):
    server = serve(invented_papers(30))
    found = retrieve(server, queries=["garlic", "onion"])
    assert found.hits.groupby("name").size().to_dict() == {"garlic": 20, "onion": 15}
    assert sorted(found.records["pmid"]) == sorted(server.delivered.elements()) == sorted(set(found.hits["pmid"]))


@pytest.mark.parametrize("fault", FAULTS)
def test_every_kind_of_fault_is_retried(serve, retrieve, fault):
    papers = invented_papers(12)
    server = serve(papers, fault=once_each(fault))
    records = retrieve(server, queries="meals", timeout=1 if fault == "silence" else 60).records
    assert [request.fault for request in server.requests].count(fault) == 2
    assert records["pmid"].tolist() == sorted(server.delivered.elements()) == papers["pmid"].tolist()


def test_a_broken_batch_is_not_kept_and_the_next_run_resumes(serve, retrieve):
    def third_batch(request):
        return "hang up" if "1030" in request.parameters.get("id", "") else None

    server = serve(invented_papers(15), fault=third_batch)
    with pytest.raises(InputError, match=r"efetch failed 8 times: .* run again to resume"):
        retrieve(server, queries="meals")
    assert len(list(Path("downloads").rglob("*.xml.gz"))) == 2
    server.fault = lambda request: None
    assert len(retrieve(server, queries="meals").records) == 15
    assert set(server.delivered.values()) == {1}
    assert len(server.calls("esearch")) == 1


def test_a_lasting_refusal_gives_the_message_without_the_key(serve, retrieve, monkeypatch, caplog):
    caplog.set_level(logging.INFO)
    monkeypatch.setenv("NCBI_API_KEY", "0123abcd")
    server = serve(invented_papers(3), fault=lambda request: "400")
    with pytest.raises(InputError, match=r"failed 4 times: HTTP 400 .*API key invalid") as error:
        retrieve(server, queries="meals")
    assert server.requests[0].parameters["api_key"] == "0123abcd"
    assert "API key invalid" in caplog.text
    assert "0123abcd" not in caplog.text + str(error.value)


def test_a_mistyped_key_leaves_abstracts_alone(serve, retrieve, monkeypatch):
    monkeypatch.setenv("NCBI_API_KEY", "rice")
    assert retrieve(serve(invented_papers(1)), queries="meals").records["abstract"][0] == "Meals of rice and bean."


def test_a_silent_server_times_out(serve, retrieve):
    server = serve(invented_papers(3), fault=lambda request: "silence")
    with pytest.raises(InputError, match=r"failed 2 times: no complete reply .*timed out"):
        retrieve(server, queries="meals", timeout=0.1, attempts=2)


def test_a_very_long_pause_stops_the_run(serve, retrieve):
    server = serve(invented_papers(3), fault=lambda request: "429", retry_after=7200)
    with pytest.raises(InputError, match="pause of 120 minutes"):
        retrieve(server, queries="meals")


def test_an_absent_pmid_is_asked_for_again_and_then_listed(serve, retrieve):
    server = serve(invented_papers(2))
    records = retrieve(server, pmids=[1000, 1003, 77]).records
    assert [request.parameters["id"] for request in server.requests] == ["77,1000,1003", "77", "77"]
    assert records["pmid"][records["kind"] == Kind.UNAVAILABLE].tolist() == [77]


def test_losing_many_found_records_is_a_failure_of_the_service(serve, retrieve):
    server = serve(invented_papers(30))
    server.records = {}
    with pytest.raises(InputError, match="did not return 30 of the 30"):
        retrieve(server, queries="meals")


def test_new_queries_and_refreshes_fetch_only_what_is_new(serve, retrieve):
    server = serve(invented_papers(12))
    retrieve(server, queries="garlic")
    assert len(retrieve(server, queries="onion").records) == 6
    server.publish(invented_papers(20))
    assert len(retrieve(server, queries="onion").records) == 6
    assert len(retrieve(server, queries="onion", refresh="March").records) == 10
    assert set(server.delivered.values()) == {1}


def test_a_refresh_learns_of_retractions(serve, retrieve):
    server = serve(invented_papers(3))
    retrieve(server, queries="meals")
    server.publish(invented_papers(3, retracted=[False, True, False]))
    for refresh in (1, 2):
        records = retrieve(server, queries="meals", refresh=refresh).records
        assert dict(zip(records["pmid"], records["retracted"], strict=True)) == {1000: 0, 1003: 1, 1006: 0}
    assert server.delivered == {1000: 1, 1003: 2, 1006: 1}


def test_a_damaged_download_is_named_and_can_be_replaced(serve, retrieve):
    server = serve(invented_papers(3))
    retrieve(server, queries="meals")
    (batch,) = Path("downloads").rglob("*.xml.gz")
    batch.write_bytes(batch.read_bytes()[:-20])
    with pytest.raises(InputError, match=f"{batch.name} is damaged; delete it"):
        retrieve(server, queries="meals")
    batch.unlink()
    assert len(retrieve(server, queries="meals").records) == 3


def test_ping(serve):
    server = serve(invented_papers(12))
    Path("config.yaml").write_text(f"sources: {{pubmed: {{base_url: '{server.url}'}}}}")
    output = CliRunner().invoke(main, ["ping", "--email", "me@example.org"]).output
    assert "listed all 10 hits" in output
    assert "10 records arrived, 10 with an abstract" in output
