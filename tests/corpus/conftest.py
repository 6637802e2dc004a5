from types import SimpleNamespace

import pandas as pd
import pytest

from veg2vec.corpus.formats import read_source
from veg2vec.corpus.merging import merge_parts


@pytest.fixture(scope="session")
def merged(tmp_path_factory):
    """Reads and merges sources, each a path or a file's content, and returns the corpus's tables."""

    def merge(*sources):
        results = tmp_path_factory.mktemp("results")
        folder, parts = results / "corpus", {}
        folder.mkdir()
        for number, source in enumerate(sources):
            if isinstance(source, str | bytes):
                content, source = source, results / f"file{number}"
                source.write_bytes(content.encode() if isinstance(content, str) else content)
            parts[source.name] = results / f"part{number}.parquet"
            read_source(source, [], parts[source.name])
        paths = {name: folder / f"{name}.parquet" for name in ("abstracts", "account", "left_out")}
        merge_parts(parts, **paths)
        return SimpleNamespace(results=results, **{name: pd.read_parquet(path) for name, path in paths.items()})

    return merge
