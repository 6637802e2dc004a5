"""Packs what queries read from the planted study's results: python tests/support/freeze_results.py RESULTS

Run it once for each new format, on a study whose `all` and `search` targets ran without a sentence encoder.
"""

import sys
import tarfile
from pathlib import Path

from veg2vec.workflow.format import FORMAT

ARCHIVE = Path(__file__).parents[1] / f"api/results-format-{FORMAT}.tar.xz"
PARTS = (
    "format.txt",
    "corpus/abstracts.parquet",
    "discovery/*.parquet",
    "discovery/rankings",
    "discovery/slices/today",
    "evaluation/*.parquet",
    "lexicon",
    "mentions",
    "search/index",
    "selected",
    "text",
)

if __name__ == "__main__":
    results = Path(sys.argv[1])
    with tarfile.open(ARCHIVE, "w:xz") as archive:
        for path in (path for part in PARTS for path in sorted(results.glob(part))):
            archive.add(path, path.relative_to(results))
