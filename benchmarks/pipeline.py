"""Files to leaderboard with four skip-gram models: the workflow against a plain script, in wall time on two cores.

The workflow runs in full from an empty folder. The script keeps as many abstracts as the workflow did, and trains
one model for one epoch, which is scaled up. The models differ in their seed alone, so each costs the same.

Usage: python benchmarks/pipeline.py [EPOCHS], with VEG2VEC_DATA set
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import yaml
from pipeline_baseline import time_baseline
from threadpoolctl import threadpool_info

from veg2vec.config.embeddings import ModelSpec
from veg2vec.text.stored import StoredText
from veg2vec.text.tokenized import FIRST_WORD

SNAKEFILE = Path(__file__).resolve().parents[1] / "Snakefile"
LEADERBOARD = "results/evaluation/leaderboard.parquet"
CORES = 2
SEEDS = [1, 2, 3, 4]


def time_workflow(files: list[Path], labels: Path, spec: ModelSpec, study: Path) -> float:
    config = {
        "sources": {"files": list(map(str, files))},
        "relevance": {"labels": str(labels)},
        "embeddings": {"grid": [spec.model_dump() | {"seed": SEEDS}]},
    }
    (study / "config.yaml").write_text(yaml.safe_dump(config))
    command = [sys.executable, "-m", "snakemake", "--snakefile", str(SNAKEFILE), "--cores", str(CORES)]
    start = time.perf_counter()
    subprocess.run([*command, LEADERBOARD, "--quiet", "all"], cwd=study, check=True)
    return time.perf_counter() - start


def main(epochs: int = ModelSpec().epochs) -> None:
    corpus = Path(os.environ["VEG2VEC_DATA"], "corpus").resolve()
    files, labels = sorted(corpus.glob("abstracts-*.parquet")), corpus / "relevance-labels.csv"
    spec = ModelSpec(model="skipgram", corpus="kept", epochs=epochs)
    with TemporaryDirectory() as folder:
        study = Path(folder)
        ours = time_workflow(files, labels, spec, study)
        kept = StoredText(study / "results/phrases/kept")
        training = pd.read_parquet(study / LEADERBOARD)["train_seconds"].sum() / CORES
        print(f"veg2vec: {ours:.1f} s, of which {training:.1f} s train on {kept.counts[FIRST_WORD:].sum():,} words")
        print(f"{len(kept):,} abstracts kept; {len(SEEDS)} models of {epochs} epochs", flush=True)
        seconds, words = time_baseline(files, labels, len(kept), spec, CORES, study)

    repeats = {"vocabulary": len(SEEDS), "epoch": len(SEEDS) * epochs, "analogies": len(SEEDS)}
    for step, measured in seconds.items():
        print(f"script, {step}: {measured:.1f} s x {repeats.get(step, 1)}")
    theirs = sum(measured * repeats.get(step, 1) for step, measured in seconds.items())
    kernels = {library.get("architecture") for library in threadpool_info()} - {None}
    print(f"script: {theirs:.0f} s on {words:,} words, with BLAS kernels {kernels}: {theirs / ours:.1f}x")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
