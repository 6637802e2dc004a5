"""Results that an earlier version wrote. If these stop answering, read them again or raise the format."""

import tarfile

import pytest
from click.testing import CliRunner

import veg2vec
from freeze_results import ARCHIVE
from study import snakemake, write_study
from veg2vec.cli.main import main
from veg2vec.errors import InputError
from veg2vec.workflow.format import FORMAT


@pytest.fixture
def stored(tmp_path):
    with tarfile.open(ARCHIVE) as archive:
        archive.extractall(tmp_path / "results", filter="data")
    return tmp_path / "results"


def test_stored_results_still_answer(stored):
    results = veg2vec.load(stored)
    assert set(results.similar("Garlic", top=4, kind="food")["concept"]) == {"onion", "leek", "shallot", "chives"}
    assert results.analogy("garlic", "allicin", "lentil", 1, "compound")["word"].item() in ("genistein", "daidzein")
    assert "cyanidin" in results.ask("cyanidin", top=1)["sentence"].item()
    assert "allicin" in results.explain("garlic", "allicin")["evidence"].item()[0]["sentence"]
    assert results.table("evaluation/leaderboard")["selected"].sum() == 1


@pytest.mark.parametrize(
    ("recorded", "message"),
    [(FORMAT + 1, "upgrade veg2vec"), (FORMAT - 1, "run the workflow again"), ("", "should hold the number")],
)
def test_another_format_is_refused_in_one_line(stored, recorded, message):
    (stored / "format.txt").write_text(f"{recorded}\n")
    with pytest.raises(InputError, match=message):
        veg2vec.load(stored)
    [line] = CliRunner().invoke(main, ["ask", "garlic", "--results", str(stored)]).stderr.splitlines()
    assert message in line


def test_the_workflow_does_not_mix_formats(stored):
    (stored / "format.txt").write_text(f"{FORMAT + 1}\n")
    write_study(stored.parent)
    assert "upgrade veg2vec" in snakemake(stored.parent, check=False)
