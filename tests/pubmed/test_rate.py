from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd

from eutils_server import EutilsServer
from pubmed_index import invented_papers
from study import snakemake
from veg2vec.config.sources import PubmedConfig
from veg2vec.pubmed.counting import count_hits


def test_two_jobs_share_one_budget_and_one_pause(monkeypatch):
    monkeypatch.setenv("NCBI_API_KEY", "0123abcd")
    faults = iter(["429"])
    with EutilsServer(invented_papers(6), fault=lambda request: next(faults, None), retry_after=2) as server:
        config = PubmedConfig(email="me@example.org", base_url=server.url)
        jobs = [[f"{word} OR x{number}" for number in range(8)] for word in ("garlic", "onion")]
        with ThreadPoolExecutor() as pool:
            counts = [table["count"].tolist() for table in pool.map(count_hits, jobs, [config] * 2)]
    assert counts == [[4] * 8, [3] * 8]
    times = pd.Series([request.time for request in server.requests])
    assert times.diff().max() >= 2
    assert not any(request.over_limit for request in server.requests)


def test_the_workflow_downloads_once_and_never_writes_the_key(monkeypatch):
    monkeypatch.setenv("NCBI_API_KEY", "0123abcd")
    with EutilsServer(invented_papers(12)) as server:
        pubmed = f"email: me@example.org, base_url: '{server.url}', queries: garlic, pmids: 77"
        Path("config.yaml").write_text(f"sources: {{pubmed: {{{pubmed}}}}}")
        printed = snakemake(Path(), "corpus") + snakemake(Path(), "results/pubmed/records.parquet", "--force")
    assert len(server.delivered) == server.delivered.total() == 8
    account = pd.read_parquet("results/corpus/account.parquet")
    assert account[["source", "read", "kept", "unavailable"]].to_numpy().tolist() == [["PubMed", 9, 8, 1]]
    assert not [path for path in Path().rglob("*") if path.is_file() and b"0123abcd" in path.read_bytes()]
    assert "0123abcd" not in printed
