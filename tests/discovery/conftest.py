import pytest

from discovery_run import run_discovery
from planted_links import planted_corpus


@pytest.fixture(scope="session")
def planted(lexicon):
    return planted_corpus(lexicon)


@pytest.fixture(scope="session")
def results(planted, lexicon, tmp_path_factory):
    return run_discovery(planted.abstracts, lexicon, tmp_path_factory.mktemp("planted"))
