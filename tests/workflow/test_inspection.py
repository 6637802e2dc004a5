import socket

import pytest

from study import grid_entry, planned_jobs, snakemake, write_study


@pytest.fixture
def unfetched(tmp_path):
    """A study whose papers are yet to be downloaded, from a server that nothing may contact."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        pubmed = {"email": "me@example.org", "base_url": f"http://127.0.0.1:{server.getsockname()[1]}/"}
        write_study(tmp_path, sources={"pubmed": pubmed})
        yield tmp_path
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize("option", ["--dag", "--rulegraph", "--summary"])
def test_the_whole_workflow_can_be_inspected_offline(unfetched, option):
    printed = snakemake(unfetched, option)
    assert all(word in printed for word in ("pubmed", "model", "report"))


def test_a_grid_from_the_command_line_is_listed_before_any_download(unfetched):
    entry = grid_entry(window=[5, 10], sample="1e-5")
    planned = planned_jobs(unfetched, "--config", f"embeddings={{grid: [{entry}]}}")
    assert (planned["fetch_pubmed"], planned["train_model"], planned["write_report"]) == (1, 2, 1)
