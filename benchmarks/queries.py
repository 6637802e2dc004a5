"""How long users wait: for each command from a cold start, for Python once warm, and in the explorer.

Usage: python benchmarks/queries.py RESULTS, where RESULTS is a finished default run. Needs chromium on PATH.
"""

import shutil
import statistics
import subprocess
import sys
import timeit
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

import veg2vec

QUERIES = {"similar": ["garlic"], "analogy": ["onion", "Allium cepa", "garlic"], "explain": ["garlic", "antioxidant"]}
TYPED = ["rice", "coffee", "wheat", "blood", "tomato", "quercetin", "insulin", "garlik", "soyben", "to"]
# Reading a height makes the browser lay the page out, so the time covers what the user waits for.
TIME_TYPING = """words => words.map(word => {
    const field = document.getElementById("word"), start = performance.now();
    field.value = word;
    field.dispatchEvent(new Event("input"));
    document.body.offsetHeight;
    return performance.now() - start;
})"""


def median_seconds(call: partial[object]) -> float:
    return statistics.median(timeit.repeat(call, number=1, repeat=5))


def main(results: Path) -> None:
    loaded = veg2vec.load(results)
    for name, terms in QUERIES.items():
        command = [Path(sys.executable).with_name("veg2vec"), name, *terms, "--results", results]
        cold = median_seconds(partial(subprocess.run, command, check=True, capture_output=True))
        warm = median_seconds(partial(getattr(loaded, name), *terms))
        print(f"{name}: {cold:.2f} s from the shell, {1000 * warm:.0f} ms in Python")

    explorer = (results / "report/explorer.html").resolve()
    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        opening = timeit.timeit(partial(page.goto, explorer.as_uri()), number=1)
        waits = page.evaluate(TIME_TYPING, TYPED)
    print(f"explorer: {explorer.stat().st_size / 1e6:.1f} MB, opens in {opening:.2f} s")
    print(f"explorer answers: median {statistics.median(waits):.0f} ms, slowest {max(waits):.0f} ms")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
