"""Times `veg2vec --help` and dry runs with 200 grid points and with 1,300 files: python benchmarks/startup.py"""

import statistics
import subprocess
import sys
import timeit
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.append(str(Path(__file__).parents[1] / "tests/support"))

from study import grid_entry, planned_jobs, snakemake, write_study

GRID = grid_entry(
    model=["skipgram", "cbow"], vector_size=[50, 100, 200, 300], window=[2, 4, 6, 8, 10], negative=[3, 5, 10, 15, 20]
)
BASELINE_FILES = 1_300


def median_seconds(action: Callable[[], object], repeats: int) -> float:
    return statistics.median(timeit.repeat(action, number=1, repeat=repeats))


def main() -> None:
    command = [Path(sys.executable).with_name("veg2vec"), "--help"]
    print(f"veg2vec --help: {median_seconds(lambda: subprocess.check_output(command), 9):.2f} s")
    with TemporaryDirectory() as name:
        folder = Path(name)
        write_study(folder, embeddings={"grid": [GRID]})
        models = planned_jobs(folder)["train_model"]
        print(f"snakemake -n, {models} grid points: {median_seconds(lambda: snakemake(folder, '-n'), 3):.1f} s")
        for number in range(BASELINE_FILES):
            (folder / f"pubmed25n{number:04}.xml.gz").touch()
        write_study(folder, sources={"files": "pubmed*"})
        print(f"snakemake -n, {BASELINE_FILES:,} files: {median_seconds(lambda: snakemake(folder, '-n'), 3):.1f} s")


if __name__ == "__main__":
    main()
