import os
from pathlib import Path

import pytest
from hypothesis import settings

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
    from veg2vec.config.lexicon import LexiconConfig
    from veg2vec.lexicon.compile import compile_lexicon
    from veg2vec.lexicon.sources import table_paths

    return compile_lexicon(table_paths(LexiconConfig()))
