from pathlib import Path

import pytest

from veg2vec.config.sources import SourcesConfig
from veg2vec.corpus.sources import source_files
from veg2vec.errors import InputError

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def test_files_are_found_once_and_releases_apply_in_order():
    names = ["b/pubmed25n0001.xml.gz", "a/pubmed25n1300.xml.gz", "mine [1]/x2.ris", "mine [1]/x10.ris"]
    for name in (*names, "b/pubmed25n0001.xml.gz.md5", "b/README.txt"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).touch()
    files = source_files(SourcesConfig(files=["mine [1]", "a/*.gz", "b/*", "mine [1]/x2.ris"]))
    assert [file.name for file in files] == names
    assert [len(file.checksums) for file in files] == [1, 0, 0, 0]


def test_a_pattern_that_matches_nothing_is_an_error():
    with pytest.raises(InputError, match=r"no file matches 'exports/\*'"):
        source_files(SourcesConfig(files="exports/*"))
