import logging
import shutil
from types import SimpleNamespace

import pytest

from veg2vec.errors import InputError
from veg2vec.workflow.format import FORMAT
from veg2vec.workflow.job import errors_since, running


class Files(dict):
    """As Snakemake's lists of files: named, and iterated by value."""

    def __iter__(self):
        return iter(self.values())


@pytest.fixture
def rule(tmp_path, monkeypatch):
    for name in ("handlers", "propagate", "level"):
        monkeypatch.setattr(logging.getLogger("veg2vec"), name, getattr(logging.getLogger("veg2vec"), name))
    log = tmp_path / "logs/job.log"
    log.parent.mkdir()
    output = Files(table=str(tmp_path / "out/table"))
    return SimpleNamespace(log=[log], input={}, output=output, params={}, wildcards={}, threads=1)


def test_an_output_appears_only_when_the_job_is_done(rule, tmp_path):
    with running(rule) as job:
        job.output.table.write_text("whole")
        assert not (tmp_path / "out/table").exists()
    assert (tmp_path / "format.txt").read_text() == f"{FORMAT}\n"
    assert [(path.name, path.read_text()) for path in (tmp_path / "out").iterdir()] == [("table", "whole")]


@pytest.mark.parametrize(
    ("error", "lines"),
    [
        (InputError("too small"), ["veg2vec: error: too small"]),
        (OSError(28, "No space left on device"), ["veg2vec: error: [Errno 28] No space left on device"]),
        (KeyboardInterrupt(), []),
    ],
)
def test_a_failed_job_leaves_nothing(rule, tmp_path, error, lines):
    with pytest.raises((SystemExit, KeyboardInterrupt)), running(rule) as job:
        job.output.table.write_text("half")
        raise error
    assert (list((tmp_path / "out").iterdir()), errors_since(tmp_path, 0)) == ([], lines)


def test_a_full_disk_is_named_whatever_the_library_calls_it(rule, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    with pytest.raises(SystemExit), running(rule):
        raise OSError("4096 requested and 0 written")
    assert "No space left on device" in errors_since(tmp_path, 0)[0]
