from pathlib import Path

import pytest
from click.testing import CliRunner

from veg2vec.cli.main import main
from veg2vec.config.root import Config, load_config
from veg2vec.config.sources import SourcesConfig
from veg2vec.corpus.sources import source_files
from veg2vec.errors import InputError


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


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


def test_init_without_an_email_writes_the_defaults():
    assert CliRunner().invoke(main, ["init"]).exit_code == 0
    assert Path("config.yaml").exists()
    assert load_config(Path("config.yaml")).model_dump() == Config().model_dump()


def test_init_with_an_email_writes_a_capped_study():
    assert CliRunner().invoke(main, ["init", "study", "--email", "me@example.org"]).exit_code == 0
    sources = load_config(Path("study/config.yaml")).sources
    assert (sources.pubmed.email, sources.pubmed.max_per_query) == ("me@example.org", 60)
    assert source_files(sources) == []


def test_init_never_overwrites_and_checks_the_email():
    assert "must be an email address" in CliRunner().invoke(main, ["init", "--email", "me"]).output
    assert not Path("config.yaml").exists()
    Path("config.yaml").write_text("mine")
    result = CliRunner().invoke(main, ["init"])
    assert (result.exit_code, Path("config.yaml").read_text()) == (1, "mine")
