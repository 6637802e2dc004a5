"""The items stage on 100,000 generated items, and its neighbour search against scikit-learn's.

Usage: python benchmarks/items.py RESULTS, where RESULTS is any run's results folder, for its lexicon.
"""

import resource
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from sklearn.neighbors import NearestNeighbors
from threadpoolctl import threadpool_limits

from veg2vec.config.items import ItemsConfig
from veg2vec.embeddings import unit_rows
from veg2vec.items.neighbours import extremes
from veg2vec.items.similar import Items
from veg2vec.items.stage import embed_items

ITEMS, WORDS_EACH, VOCABULARY = 100_000, 12, 5_000
COMPARED = 20_000


def write_items(path: Path) -> None:
    generator = np.random.default_rng(0)
    topics = generator.integers(VOCABULARY, size=(ITEMS, 1))
    words = (topics + generator.zipf(1.5, (ITEMS, WORDS_EACH))) % VOCABULARY
    texts = [" ".join(f"w{word}" for word in row) for row in words.tolist()]
    pd.DataFrame({"name": range(ITEMS), "text": texts}).to_csv(path, index=False)


def main(results: Path, scratch: Path) -> None:
    write_items(scratch / "table.csv")
    (scratch / "items").mkdir()
    start = time.process_time()
    embed_items(scratch / "table.csv", results, ItemsConfig(), scratch / "items")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    print(f"{ITEMS:,} items: {time.process_time() - start:.0f} CPU s, peak memory {peak:.2f} GB")
    start = time.process_time()
    Items(scratch).similar("7")
    print(f"Loading them and answering one query: {time.process_time() - start:.2f} CPU s")

    vectors = unit_rows(np.stack(pd.read_parquet(scratch / "items" / "items.parquet")["vector"][:COMPARED]))
    start = time.process_time()
    _, cosines = extremes(vectors, 10)
    middle = time.process_time()
    # On unit vectors Euclidean distance ranks as the cosine does, and it is scikit-learn's fast path.
    peer = NearestNeighbors(n_neighbors=10, algorithm="brute").fit(vectors)
    (nearest, _), (farthest, _) = peer.kneighbors(), peer.kneighbors(-vectors)
    end = time.process_time()
    np.testing.assert_allclose(cosines, [1 - nearest**2 / 2, farthest**2 / 2 - 1], atol=1e-4)
    print(f"Neighbours of {COMPARED:,}: {middle - start:.2f} CPU s, scikit-learn {end - middle:.2f}")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, threadpool_limits(1):
        main(Path(sys.argv[1]), Path(folder))
