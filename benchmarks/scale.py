"""Each stage's CPU time and peak memory on 150,000 and on 1.5 million generated abstracts.

The real workflow runs on one core, through one epoch of skip-gram on all abstracts, discovery with one epoch
and one seed a slice, the report and the search index.
It needs VEG2VEC_DATA, 20 CPU minutes and 30 GB of disk. A second call goes on from where the first stopped.

Usage: python benchmarks/scale.py FOLDER [SNAKEMAKE_ARGUMENT ...]
"""

import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq
import yaml
from scale_corpus import ABSTRACTS_PER_FILE, generate

SNAKEFILE = Path(__file__).resolve().parents[1] / "Snakefile"
FILES = {"small": 1, "large": 10}
TARGETS = ("all", "results/search/index")
SETTINGS = {
    "embeddings": {"grid": [{"model": "skipgram", "corpus": "all", "epochs": 1}]},
    "discovery": {"cutoffs": [2019], "vectors": {"epochs": 1, "seeds": 1}},
}

# Snakemake looks at a long job only every 30 s, so each job reports the kernel's own account as it exits.
REPORT_USAGE = """
import atexit, resource, sys

@atexit.register
def report():
    if job := getattr(sys.modules["__main__"], "snakemake", None):
        used = resource.getrusage(resource.RUSAGE_SELF)
        with open("usage.csv", "a") as file:
            print(job.rule, job.log[0], used.ru_utime + used.ru_stime, used.ru_maxrss * 1024, sep=",", file=file)
"""


def run_workflow(study: Path, sources: list[Path], arguments: tuple[str, ...]) -> None:
    study.mkdir(exist_ok=True)
    config = {"sources": {"files": list(map(str, sources))}, **SETTINGS}
    (study / "config.yaml").write_text(yaml.safe_dump(config))
    (study / "sitecustomize.py").write_text(REPORT_USAGE)
    path = os.pathsep.join([str(study), str(SNAKEFILE.parent / "scripts")])
    command = [sys.executable, "-m", "snakemake", "--snakefile", str(SNAKEFILE), "--cores", "1"]
    subprocess.run([*command, *(arguments or TARGETS)], cwd=study, env=os.environ | {"PYTHONPATH": path}, check=True)


def usage_by_rule(study: Path) -> pd.DataFrame:
    jobs = pd.read_csv(study / "usage.csv", names=["rule", "job", "cpu_s", "peak_gb"])
    jobs = jobs.drop_duplicates("job", keep="last").assign(peak_gb=jobs["peak_gb"] / 1e9)
    return jobs.groupby("rule", sort=False).agg({"job": "count", "cpu_s": "sum", "peak_gb": "max"})


def sizes(study: Path) -> dict[str, int]:
    tables = {
        "abstracts": "corpus/abstracts.parquet",
        "distinct words": "text/vocabulary.parquet",
        "phrases": "phrases/all/phrases.parquet",
        "words with vectors": "selected/vectors.parquet",
    }
    paths = {name: study / "results" / table for name, table in tables.items()}
    rows = {name: pq.read_metadata(path).num_rows for name, path in paths.items() if path.exists()}
    return rows | {"MB on disk": sum(path.stat().st_size for path in (study / "results").rglob("*")) // 10**6}


def main(folder: Path, *arguments: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    sources = [folder / f"abstracts-{number}.parquet" for number in range(FILES["large"])]
    if not sources[-1].exists():
        generate(Path(os.environ["VEG2VEC_DATA"]), sources)
    for size, files in FILES.items():
        print(f"{files * ABSTRACTS_PER_FILE:,} abstracts", flush=True)
        run_workflow(folder / size, sources[:files], arguments)

    usage = pd.concat({size: usage_by_rule(folder / size) for size in FILES}, axis=1)
    usage["cpu_ratio", ""] = usage["large", "cpu_s"] / usage["small", "cpu_s"]
    print(pd.DataFrame({size: sizes(folder / size) for size in FILES}), usage.round(2).to_string(), sep="\n\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), *sys.argv[2:])
