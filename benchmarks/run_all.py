"""What `make bench` runs: the workflow on the real corpus, then every benchmark that needs nothing more.

Without VEG2VEC_DATA it uses the starter sample, and runs the speed comparisons alone.

Usage: python benchmarks/run_all.py [FOLDER]
"""

import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
SPEED = [("xml_parsing",), ("phrases", "results"), ("training_speed", "results"), ("search_wmd", "results")]
ON_REAL_DATA = [
    ("training_scores", "results"),
    ("relevance", "results"),
    ("labelling", "results"),
    ("discovery", "results"),
    ("discovery_evidence", "results"),
    ("molecule_ranking", "results"),
    ("search_speed", "query", "results"),
    ("items", "results"),
    ("queries", "results"),
    ("retrieval",),
]


def main(folder: Path) -> None:
    # A forced BLAS kernel would slow the peers, which lean on BLAS more than we do.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("OPENBLAS_")}
    workflow = ["-m", "snakemake", "all", "search", "--snakefile", str(HERE.parent / "Snakefile"), "--cores", "all"]
    benchmarks = SPEED
    if data := os.environ.get("VEG2VEC_DATA"):
        folder, benchmarks = folder / "real", SPEED + ON_REAL_DATA
        environment["VEG2VEC_DATA"] = str(Path(data).resolve())
        workflow += ["--configfile", str(HERE / "real_corpus.yaml")]
    folder.mkdir(parents=True, exist_ok=True)
    if data:
        (folder / "data").unlink(missing_ok=True)
        (folder / "data").symlink_to(environment["VEG2VEC_DATA"])

    subprocess.run([sys.executable, *workflow], cwd=folder, env=environment, check=True)
    for name, *arguments in benchmarks:
        print(f"\n== {name}", flush=True)
        subprocess.run([sys.executable, HERE / f"{name}.py", *arguments], cwd=folder, env=environment, check=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else HERE / "runs")
