import os
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

from study import snakemake, write_study
from veg2vec.config.lexicon import LexiconConfig
from veg2vec.lexicon.compile import compile_lexicon
from veg2vec.lexicon.sources import table_paths
from veg2vec.text.tokenizer import Tokenizer

pytest_plugins = ["browser"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real_data():
    if "VEG2VEC_DATA" not in os.environ:
        pytest.skip("set VEG2VEC_DATA to the folder of real data")
    return Path(os.environ["VEG2VEC_DATA"]).resolve()


@pytest.fixture(scope="session")
def lexicon():
    return compile_lexicon(table_paths(LexiconConfig()))


@pytest.fixture(scope="session")
def tokenizer(lexicon):
    return Tokenizer(lexicon)


@pytest.fixture
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def study(tmp_path_factory, worker_id):
    """A folder in which the whole workflow has run once on the planted corpus. Tests only read it."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "a study"
    with FileLock(f"{folder}.lock"):
        if not (folder / "results/report/index.html").exists():
            write_study(folder)
            snakemake(folder)
    return folder
