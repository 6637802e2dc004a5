import pytest

from searchable import build_results
from veg2vec.search.searcher import Searcher


@pytest.fixture(scope="session")
def results(tmp_path_factory, lexicon):
    return build_results(tmp_path_factory.mktemp("results"), lexicon)


@pytest.fixture(scope="session")
def searcher(results):
    return Searcher(results)
