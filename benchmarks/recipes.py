"""Retrieval scores, job times and query times on the Epicurious pairs in $VEG2VEC_DATA/recipes.

Usage: python benchmarks/recipes.py [DIRECTORY] [--backbone NAME] [--no-run]

DIRECTORY keeps the results, so a second run computes no features. --no-run only measures what is there.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import median

import pandas as pd
from PIL import Image

from veg2vec.config.recipes import RecipesConfig
from veg2vec.recipes import files
from veg2vec.recipes.backbone import Backbone
from veg2vec.recipes.dishes import Dishes
from veg2vec.recipes.photos import open_photo

SNAKEFILE = Path(__file__).parents[1] / "Snakefile"


def run_workflow(directory: Path, backbone: str) -> None:
    settings = {"data": str(Path(os.environ["VEG2VEC_DATA"], "recipes").resolve()), "backbone": backbone}
    command = [
        sys.executable,
        "-m",
        "snakemake",
        "recipes",
        "-c2",
        "-s",
        SNAKEFILE,
        "-d",
        directory,
        "--quiet",
    ]
    subprocess.run([*command, "--config", f"recipes={json.dumps(settings)}"], check=True)


def print_job_times(results: Path) -> None:
    timings = results / "timings"
    jobs = [(path.relative_to(timings).parts[0].removesuffix(".tsv"), path) for path in timings.rglob("*.tsv")]
    table = pd.concat(pd.read_csv(path, sep="\t").assign(rule=rule) for rule, path in jobs if "recipe" in rule)
    print(table.groupby("rule")[["s", "cpu_time"]].sum().round().to_string())


def seconds(function: Callable[[], object], repeats: int = 3) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        function()
        times.append(time.perf_counter() - start)
    return median(times)


def print_query_times(results: Path, photo: str) -> None:
    dishes = Dishes(results)
    with tempfile.TemporaryDirectory() as folder:
        large = Path(folder, "phone.jpg")
        Image.open(photo).resize((4032, 3024)).save(large, quality=95)
        queries = {
            "photo": photo,
            "12-megapixel photo": large,
            "text": "lentil soup",
            "arithmetic": '"chicken pizza" - "pizza" + "salad"',
        }
        for name, query in queries.items():
            print(f"warm {name}: {seconds(lambda query=query: dishes.foods(dishes.find(query))):.2f} s")
    command = [Path(sys.executable).with_name("veg2vec"), "dish", photo, "--results", results]
    print(f"command: {seconds(lambda: subprocess.run(command, check=True, capture_output=True), 1):.1f} s")


def print_feature_speed(backbone: Path, paths: Iterable[str]) -> None:
    """Against the same network in transformers' default precision, a batch at a time."""
    photos = [open_photo(Path(path)) for path in paths]
    rates = {}
    for name, network in {"veg2vec": Backbone(backbone), "float32": Backbone(backbone, True)}.items():
        network.encode_photos(photos[:1])
        rates[name] = len(photos) / seconds(lambda network=network: network.encode_photos(photos), 1)
    print("photos per second:", ", ".join(f"{name} {rate:.1f}" for name, rate in rates.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path, nargs="?", default=Path(tempfile.gettempdir(), "veg2vec-recipes"))
    parser.add_argument("--backbone", default=RecipesConfig().backbone)
    parser.add_argument("--no-run", action="store_true", help="measure the results that are there")
    options = parser.parse_args()
    if not options.no_run:
        run_workflow(options.directory, options.backbone)
    results = options.directory / "results"
    print(pd.read_parquet(results / files.RETRIEVAL).to_string(index=False))
    print_job_times(results)
    photos = pd.read_parquet(results / files.PHOTOS, columns=["path"])["path"]
    print_query_times(results, photos[0])
    print_feature_speed(results / files.ENCODERS / "backbone", photos[:8])


if __name__ == "__main__":
    main()
