"""How long users wait: for each command from a cold start, for Python once warm, on the local page and in the explorer.

Usage: python benchmarks/queries.py RESULTS. Whatever that folder lacks is skipped. The explorer needs chromium on PATH.
"""

import re
import shutil
import statistics
import subprocess
import sys
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import urlopen

from playwright.sync_api import sync_playwright

import veg2vec

COMMAND = Path(sys.executable).with_name("veg2vec")
QUESTION = "does garlic lower blood pressure?"
# Each query, with the output that it needs and its arguments.
QUERIES = {
    "similar": ("selected", ["garlic"]),
    "analogy": ("selected", ["onion", "Allium cepa", "garlic"]),
    "explain": ("mentions", ["garlic", "antioxidant"]),
    "ask": ("search/index", [QUESTION]),
}
TYPED = ["rice", "coffee", "wheat", "blood", "tomato", "quercetin", "insulin", "garlik", "soyben", "to"]
# Reading a height makes the browser lay the page out, so the time covers what the user waits for.
TIME_TYPING = """words => words.map(word => {
    const field = document.getElementById("word"), start = performance.now();
    field.value = word;
    field.dispatchEvent(new Event("input"));
    document.body.offsetHeight;
    return performance.now() - start;
})"""


def median_seconds(call: Callable[[], object]) -> float:
    return statistics.median(timeit.repeat(call, number=1, repeat=5))


def time_query(results: Path, name: str, terms: list[str]) -> None:
    command = [COMMAND, name, *terms, "--results", results]
    cold = median_seconds(partial(subprocess.run, command, check=True, capture_output=True))
    warm = median_seconds(partial(getattr(veg2vec.load(results), name), *terms))
    print(f"{name}: {cold:.2f} s from the shell, {1000 * warm:.0f} ms in Python")


def time_search_page(results: Path) -> None:
    command = [COMMAND, "serve", "--port", "0", "--results", results]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            (address,) = re.findall(r"http://\S+", server.stdout.readline())

            def search() -> None:
                with urlopen(f"{address}search?{urlencode({'question': QUESTION})}") as reply:
                    assert b"<blockquote>" in reply.read()

            first, later = timeit.timeit(search, number=1), median_seconds(search)
        finally:
            server.terminate()
    print(f"search page: {first:.2f} s for the first question, {1000 * later:.0f} ms for later ones")


def time_explorer(explorer: Path) -> None:
    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        opening = timeit.timeit(partial(page.goto, explorer.as_uri()), number=1)
        waits = page.evaluate(TIME_TYPING, TYPED)
    print(f"explorer: {explorer.stat().st_size / 1e6:.1f} MB, opens in {opening:.2f} s")
    print(f"explorer answers: median {statistics.median(waits):.0f} ms, slowest {max(waits):.0f} ms")


def main(results: Path) -> None:
    for name, (needed, terms) in QUERIES.items():
        if (results / needed).exists():
            time_query(results, name, terms)
    if (results / "search/index").exists():
        time_search_page(results)
    if (explorer := results / "report/explorer.html").exists():
        time_explorer(explorer)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
