import os
import subprocess

import pytest
import yaml
from click.testing import CliRunner

from study import ROOT, snakemake, write_study
from veg2vec.cli.main import main
from veg2vec.workflow import queues

# What each scheduler prints for a new job and in its listing, and how it is asked for 8 threads, 4 GB and 90 minutes.
SCHEDULERS = {
    "pbs": ("41.server", "Job id  Name\n------\n41.serv* STDIN", "ncpus=8:mem=4000mb -l walltime=01:30:00"),
    "sge": ('Your job 41 ("STDIN") has been submitted', "job-ID prior\n   41 0.5", "smp 8 -l mem_free=500M"),
    "lsf": ("Job <41> is submitted to queue <long>.", "JOBID USER\n41    me", "rusage[mem=4000MB] -W 01:30"),
}


@pytest.fixture(params=SCHEDULERS)
def scheduler(request, tmp_path, monkeypatch):
    """Stand-ins that keep the job for the test to run, and a way to call the profile's commands."""
    reply, listing, _ = SCHEDULERS[request.param]
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setenv("VEG2VEC_SCHEDULER", request.param)
    monkeypatch.setenv("VEG2VEC_SUBMIT_OPTIONS", "-q long")
    (tmp_path / "listing").write_text(listing)
    for name in ("qsub", "bsub", "qstat", "bjobs"):
        body = f"echo \"$*\" > asked; cat > queued; echo '{reply}'" if "sub" in name else "cat listing"
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)
    assert call("submit", "8", "4000", "90", "a job.sh") == "41"
    return request.param


def call(*arguments):
    return CliRunner().invoke(queues.main, arguments, catch_exceptions=False).stdout.strip()


@pytest.mark.parametrize(("code", "status"), [(0, "success"), (1, "failed")])
def test_a_job_gets_its_resources_and_reports_its_end(scheduler, tmp_path, code, status):
    asked = (tmp_path / "asked").read_text()
    assert SCHEDULERS[scheduler][2] in asked and asked.endswith(" -q long\n")
    assert call("status", "41") == "running"
    (tmp_path / "a job.sh").write_text(f"exit {code}")
    subprocess.run(["sh", "queued"], check=True)
    assert call("status", "41") == status


def test_a_job_that_the_scheduler_killed_fails_once_storage_has_caught_up(scheduler, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(queues, "LATENCY_SECONDS", -1)
        assert call("status", "41") == "running"
        (tmp_path / "listing").write_text("410 another")
        assert call("status", "41") == "failed"
    assert call("status", "41") == "running"


@pytest.mark.parametrize("name", ["slurm", "generic"])
def test_a_profile_sets_the_cores_so_that_the_submit_host_does_not(name):
    assert yaml.safe_load((ROOT / f"profiles/{name}/profile.yaml").read_bytes())["cores"] >= 8


def test_every_grouped_rule_exists(tmp_path):
    write_study(tmp_path)
    groups = yaml.safe_load((ROOT / "profiles/default/profile.yaml").read_bytes())["groups"]
    assert groups.keys() <= set(snakemake(tmp_path, "--list-rules").split())


def test_the_command_finds_a_packaged_profile_unless_the_study_has_its_own(tmp_path, monkeypatch):
    started = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "execv", lambda _, command: started.append(command[-1]))
    (tmp_path / "profiles/generic").mkdir(parents=True)
    for name in ("slurm", "generic"):
        CliRunner().invoke(main, ["run", "--profile", f"profiles/{name}"])
    assert started == [str(ROOT / "profiles/slurm"), "profiles/generic"]
