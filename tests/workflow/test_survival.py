import hashlib
import subprocess
import sys
import threading
import time
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from equal_tables import differences
from eutils_server import EutilsServer
from killing import kill_during_a_new_rule
from pubmed_index import invented_papers
from study import snakemake, write_study
from veg2vec.workflow.locks import alone, clear_dead_locks

HOLD = (
    "import sys; from pathlib import Path; from veg2vec.workflow.locks import *; path = Path(sys.argv[1])\n"
    "with alone(path / 'job'): clear_dead_locks(path); print(flush=True); input()"
)


@pytest.fixture
def other_run(tmp_path):
    with subprocess.Popen([sys.executable, "-c", HOLD, tmp_path], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as run:
        run.stdout.readline()
        yield run
        run.kill()


def test_a_plain_run_finishes_what_killed_ones_began(study, tmp_path):
    write_study(tmp_path)
    assert kill_during_a_new_rule(tmp_path, set(), "everything", "corpus") == "read_source"
    assert kill_during_a_new_rule(tmp_path, {"read_source"}, "the scheduler", "corpus") == "merge_corpus"
    with alone(tmp_path / "results/logs/.merge_corpus.lock"):
        assert (tmp_path / "results/corpus/abstracts.parquet").exists()
    snakemake(tmp_path, "corpus")
    assert differences(study / "results/corpus", tmp_path / "results/corpus") == []
    assert not list(tmp_path.rglob(".partial-*"))


def test_locks_are_cleared_only_once_their_run_is_dead(tmp_path, other_run):
    (tmp_path / "locks").mkdir()
    clear_dead_locks(tmp_path)
    assert (tmp_path / "locks").exists()
    other_run.kill()
    other_run.wait()
    clear_dead_locks(tmp_path)
    assert not (tmp_path / "locks").exists()


def test_a_job_waits_for_its_orphaned_twin(tmp_path, other_run):
    start = time.monotonic()
    threading.Timer(0.2, other_run.kill).start()
    with alone(tmp_path / "job"):
        assert time.monotonic() - start >= 0.2


def test_labels_and_downloads_survive_a_forced_run_and_a_deletion(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    table, labels = b"Common Name,CBM Names\nOkra,Rutin\n", tmp_path / "labels.csv"
    (tmp_path / "table.csv").write_bytes(table)
    labels.write_text("pmid,label\n1000,1\n")
    checksum = hashlib.sha256(table).hexdigest()
    targets = ["results/pubmed/records.parquet", f"results/downloads/{checksum}"]
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with EutilsServer(invented_papers(30)) as pubmed, HTTPServer(("127.0.0.1", 0), handler) as files:
        threading.Thread(target=files.handle_request, daemon=True).start()
        reference = {"url": f"http://127.0.0.1:{files.server_port}/table.csv", "sha256": checksum}
        access = {"email": "me@example.org", "base_url": pubmed.url, "attempts": 1}
        write_study(
            tmp_path,
            sources={"pubmed": access | {"pmids": list(pubmed.records)}},
            relevance={"labels": "labels.csv"},
            analyses={"references": {"hyperfoods": reference}},
        )
        snakemake(tmp_path, *targets)
    # The servers are gone, so anything fetched again would fail.
    snakemake(tmp_path, "--delete-all-output")
    assert not any((tmp_path / target).exists() for target in targets)
    snakemake(tmp_path, *targets, "--forceall")
    assert (tmp_path / targets[1]).read_bytes() == table
    assert labels.read_text() == "pmid,label\n1000,1\n"
