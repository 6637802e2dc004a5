import os
import re
import subprocess
import sys
import tomllib
import zipfile

import pandas as pd
import pytest
import yaml

from study import ROOT, write_study
from veg2vec.workflow import numba_cache

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
NOT_FOR_JOBS = {"click", "flask", "snakemake", "waitress"}


def names(requirements):
    return {re.match(r"[\w-]+", line)[0].lower().replace("_", "-") for line in requirements if line[0] != "#"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site packages")
    return folder / "site packages"


def installed(site, folder, *arguments):
    environment = os.environ | {"PYTHONPATH": str(site), "XDG_CACHE_HOME": str(folder / "cache")}
    environment |= {"PYTHONDONTWRITEBYTECODE": "1"}
    run = subprocess.run([sys.executable, *arguments], cwd=folder, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return run.stdout + run.stderr


def test_the_wheel_runs_the_workflow_and_writes_nothing_inside_itself(site, tmp_path):
    before = set(site.rglob("*"))
    write_study(tmp_path)
    launch = "from veg2vec.cli.main import main; main()"
    printed = installed(site, tmp_path, "-c", launch, "run", "results/lexicon/names.parquet", "--cores", "1")
    assert str(site / "veg2vec/lexicon/data/foods.csv") in printed
    installed(site, tmp_path, "-c", "import numba, veg2vec.models.kernel")
    assert list((tmp_path / "cache/veg2vec/numba").rglob("models_*"))
    assert set(site.rglob("*")) == before
    assert (site / "veg2vec/_workflow/profiles/slurm/profile.yaml").exists()


def test_another_workflow_imports_ours_as_a_module(site, tmp_path):
    (tmp_path / "config.yaml").write_text("samples: [a]\nliterature: {sources: {files: [config.yaml]}}\n")
    (tmp_path / "Snakefile").write_text(
        "import veg2vec\n"
        "configfile: 'config.yaml'\n"
        "module literature:\n"
        "    snakefile: str(veg2vec.snakefile())\n"
        "    config: config['literature']\n"
        "    replace_prefix: {'results/': 'literature/'}\n"
        "use rule * from literature as literature_*\n"
    )
    assert "literature_write_report" in installed(site, tmp_path, "-m", "snakemake", "--dry-run", "literature_all")
    installed(site, tmp_path, "-m", "snakemake", "literature/lexicon/names.parquet", "--cores", "1")
    assert "garlic" in set(pd.read_parquet(tmp_path / "literature/lexicon/names.parquet")["token"])


def test_a_job_on_another_host_does_not_inherit_the_submit_hosts_kernels(monkeypatch):
    monkeypatch.delitem(sys.modules, "numba.core.config", raising=False)
    folders = []
    for host, inherited in [("login", ""), ("node", None), ("node", "/my/choice")]:
        monkeypatch.setattr(numba_cache.platform, "node", host.__str__)
        monkeypatch.setenv("NUMBA_CACHE_DIR", folders[-1] if inherited is None else inherited)
        numba_cache.place_numba_cache()
        folders.append(os.environ["NUMBA_CACHE_DIR"])
    assert folders[1:] == [folders[0].replace("/login/", "/node/"), "/my/choice"]
    assert folders[0] != folders[1]


def test_every_dependency_is_pinned_and_in_the_conda_environment():
    needed = names(PROJECT["dependencies"])
    assert needed <= names((ROOT / "envs/requirements.txt").read_text("utf-8").splitlines())
    *packages, pip = yaml.safe_load((ROOT / "envs/veg2vec.yaml").read_bytes())["dependencies"]
    in_conda = {name.removesuffix("-base") for name in names(packages + pip["pip"])}
    assert in_conda - {"python", "pip"} == needed - NOT_FOR_JOBS
