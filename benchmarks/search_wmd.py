"""The ten nearest abstracts by Word Mover's Distance, against gensim's WmdSimilarity, in CPU time.

Usage: python benchmarks/search_wmd.py RESULTS, where RESULTS has a search index. Both sides get the same
vectors and the same bags of words, those of its first 3,633 abstracts.
"""

import logging
import sys
import time
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors
from gensim.similarities import WmdSimilarity
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from veg2vec.search.index import SearchIndex
from veg2vec.search.wmd import WordMover

ABSTRACTS, TOP = 3633, 10
QUESTIONS = [
    "does garlic lower blood pressure?",
    "is green tea protective against prostate cancer in older men?",
    "turmeric",
]
WHOLE_ABSTRACTS = [100, 2000]


def main(results: Path) -> None:
    index = SearchIndex(results)
    words, bags = index.model.words, index.words[:ABSTRACTS]

    def spelled(bag: csr_array) -> list[str]:
        return [words[word] for word in np.repeat(bag.indices, bag.data.astype(int))]

    vectors = KeyedVectors(index.unit_vectors.shape[1])
    vectors.add_vectors(words, index.unit_vectors)
    reference = WmdSimilarity([spelled(bags[[row]]) for row in range(bags.shape[0])], vectors, num_best=TOP)
    mover = WordMover(bags, index.unit_vectors)
    queries = {text: index.parse(text).words for text in QUESTIONS}
    queries |= {f"abstract {row}": bags[[row]] for row in WHOLE_ABSTRACTS if row < bags.shape[0]}
    mover.nearest(bags[[0]], TOP)
    for name, bag in queries.items():
        start = time.process_time()
        rows, distances = mover.nearest(bag, TOP)
        middle = time.process_time()
        their_rows, similarities = zip(*reference[spelled(bag)], strict=True)
        ours, theirs = middle - start, time.process_time() - middle
        gap = np.abs(1 / (1 + distances) - similarities).max()
        print(
            f"{name} ({bag.nnz} words): {1000 * ours:.1f} ms against {1000 * theirs:.0f} ms, "
            f"{theirs / ours:.0f}x; same abstracts: {set(rows) == set(their_rows)}; largest gap {gap:.0e}"
        )


if __name__ == "__main__":
    logging.getLogger("gensim").setLevel(logging.ERROR)
    with threadpool_limits(1):
        main(Path(sys.argv[1]))
