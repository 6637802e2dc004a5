from pathlib import Path

import pytest
from click.testing import CliRunner

from veg2vec.cli.main import main
from veg2vec.config.root import Config, load_config
from veg2vec.corpus.sources import source_files

pytestmark = pytest.mark.usefixtures("in_empty_folder")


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
