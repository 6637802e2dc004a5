from contextlib import ExitStack
from types import SimpleNamespace

import pandas as pd
import pytest
from Bio import Entrez

from eutils_server import EutilsServer
from veg2vec.config.sources import PubmedConfig
from veg2vec.pubmed import client
from veg2vec.pubmed.retrieval import fetch_pubmed, search_pubmed


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("NCBI_API_KEY", raising=False)


@pytest.fixture
def serve(monkeypatch):
    """Starts servers. The rate limit is lifted on both sides, so that tests need not wait."""
    monkeypatch.setattr(client, "RATE", 1000)
    monkeypatch.setattr(client, "RATE_WITH_KEY", 1000)
    monkeypatch.setattr(client, "FIRST_WAIT", 0.001)
    monkeypatch.setattr(Entrez, "time", SimpleNamespace(time=lambda: 0, sleep=lambda seconds: None))
    monkeypatch.setattr(Entrez._open, "previous", 0)
    with ExitStack() as stack:
        yield lambda papers, **options: stack.enter_context(
            EutilsServer(papers, **{"rates": (1000, 1000), "retry_after": 0.01} | options)
        )


@pytest.fixture
def retrieve(tmp_path):
    """Runs both steps of retrieval against a server, and returns their tables."""

    def run(server, lexicon=None, fetch=True, **settings):
        config = PubmedConfig(email="me@example.org", base_url=server.url, **settings)
        paths = {name: tmp_path / f"{name}.parquet" for name in ("queries", "hits", "records")}
        search_pubmed(config, lexicon, paths["queries"], paths["hits"])
        if fetch:
            fetch_pubmed(config, paths["hits"], paths["records"])
        return SimpleNamespace(**{name: pd.read_parquet(path) for name, path in paths.items() if path.exists()})

    return run
