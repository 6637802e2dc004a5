"""Meals coded per second by each method, and the wait for one meal, on a finished `meals` target.

Usage: python benchmarks/meals.py RESULTS

The accuracy figures are the target's own: this prints `meals/scores.parquet` after the timings.
"""

import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import pandas as pd
from threadpoolctl import threadpool_limits

from veg2vec.meals import files, methods
from veg2vec.meals.catalogue import Catalogue
from veg2vec.meals.coder import METHODS, MealCoder
from veg2vec.meals.spans import Method
from veg2vec.meals.tagger import Tagger
from veg2vec.meals.words import split_words

EXAMPLE = "lentil soup with two slices of rye bread, then a pear"


def seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def find(method: Method, meals: Sequence[str]) -> None:
    words = [split_words(meal) for meal in meals]
    method.rank(words, method.locate(words))


def bare_methods(folder: Path) -> list[Method]:
    catalogue = Catalogue.load(folder)
    found = [methods.reranker(folder / files.RERANKER, catalogue), methods.word_matching(catalogue)]
    if (published := folder / files.PUBLISHED).exists():
        crf = Method("crf with lookup", Tagger(published / files.CRF_BASELINE, None).locate, found[1].rank)
        found += [methods.cnn(published / files.CNN, catalogue), crf]
    return found


def main(results: Path) -> None:
    folder = results / files.FOLDER
    meals = pd.read_parquet(folder / files.LOGS).query("split == 'dev'")["meal"].tolist()
    print(f"{len(meals):,} dev meals, one thread, empty caches")
    loaded = bare_methods(folder)
    with threadpool_limits(1):
        for method in loaded:
            find(method, [EXAMPLE])
            print(f"spans and foods, {method.name}: {len(meals) / seconds(find, method, meals):,.0f} meals/s")
        for name in METHODS:
            coder = MealCoder.load(results, name)
            coder.code([EXAMPLE])
            rate, single = len(meals) / seconds(coder.code, meals), seconds(coder.code, [EXAMPLE])
            print(f"fully coded, {coder.method}: {rate:,.0f} meals/s; one meal {1000 * single:.1f} ms")
    command = [str(Path(sys.executable).with_name("veg2vec")), "meal", EXAMPLE, f"--results={results}"]
    print(f"veg2vec meal: {seconds(lambda: subprocess.run(command, check=True, capture_output=True)):.2f} s")
    scores = pd.read_parquet(folder / "scores.parquet").query("split == 'test'")
    print(scores.drop(columns="split").round(3).to_string(index=False))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
