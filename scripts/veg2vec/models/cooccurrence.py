"""GloVe's co-occurrence counts, made and stored one shard of words at a time.

Memory holds the text, an index of it and one shard per thread, however many pairs there are.
"""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from numba import njit
from numpy.typing import NDArray

from veg2vec.arrays import Float64s, Int32s, Int64s
from veg2vec.config.embeddings import ModelSpec
from veg2vec.models.sampling import keep_chances, read_words
from veg2vec.models.vocabulary import Vocabulary
from veg2vec.text.tokenized import TokenizedText

PAIR = np.dtype([("word", np.int32), ("context", np.int32), ("count", np.float32)])
MAX_PAIRS_PER_SHARD = 4_000_000
MAX_WORDS_PER_SHARD = 1000  # Few enough for their vectors to stay in cache.
BOUNDARY = -1


def write_shards(text: TokenizedText, vocabulary: Vocabulary, spec: ModelSpec, folder: Path) -> list[Path]:
    """Write .npy files of `PAIR`, where two words at distance d count 1 / d."""
    rng = np.random.default_rng(spec.seed)
    stream = _word_stream(text, vocabulary, spec, rng)
    starts = np.concatenate([[0], np.cumsum(vocabulary.counts)])
    positions = np.empty(starts[-1], np.min_scalar_type(max(len(stream), 2**31)))
    _index_positions(stream, starts[:-1].copy(), positions)

    size = len(vocabulary)
    most_pairs = np.minimum(2 * spec.window * vocabulary.counts, size)
    count = int(min(size, 1 + max(size // MAX_WORDS_PER_SHARD, most_pairs.sum() // MAX_PAIRS_PER_SHARD)))
    context_order = rng.permutation(size)

    def write(shard: int) -> Path:
        words = np.arange(shard, size, count)
        pairs = np.empty(most_pairs[words].sum(), PAIR)
        totals, seen = np.zeros(size), np.empty(size + 1, np.int32)
        pairs = pairs[: _count(stream, starts, positions, words, spec.window, totals, seen, pairs)]
        # Grouping by context, in a random order, fetches each context's vector once per shard.
        order = np.argsort(context_order[pairs["context"]] * size + pairs["word"])
        np.save(path := folder / f"{shard}.npy", pairs[order])
        return path

    with ThreadPoolExecutor(spec.threads) as pool:
        return list(pool.map(write, range(count)))


def _word_stream(text: TokenizedText, vocabulary: Vocabulary, spec: ModelSpec, rng: np.random.Generator) -> Int32s:
    """The text's words, with `BOUNDARY` around each document or sentence."""
    every_word = keep_chances(vocabulary, sample=0)
    parts = [np.array([BOUNDARY], np.int32)]
    for first, last in text.batches():
        documents = np.arange(first, last)
        words, segments = read_words(text, documents, vocabulary, every_word, spec.context == "sentence", rng)
        parts.append(np.insert(words, np.flatnonzero(np.diff(segments, append=-1)) + 1, BOUNDARY))
    return np.concatenate(parts)


@njit(cache=True, nogil=True)
def _index_positions(stream: Int32s, next_places: Int64s, positions: NDArray[np.unsignedinteger]) -> None:
    for position, word in enumerate(stream):
        if word != BOUNDARY:
            positions[next_places[word]] = position
            next_places[word] += 1


@njit(cache=True, nogil=True, error_model="numpy")
def _count(
    stream: Int32s,
    starts: Int64s,
    positions: NDArray[np.unsignedinteger],
    words: Int64s,
    window: int,
    totals: Float64s,
    seen: Int32s,
    pairs: NDArray[np.void],
) -> int:
    filled = 0
    for word in words:
        distinct = 0
        for position in positions[starts[word] : starts[word + 1]]:
            for direction in (-1, 1):
                for distance in range(1, window + 1):
                    context = stream[int(position) + direction * distance]
                    if context == BOUNDARY:
                        break
                    seen[distinct] = context
                    distinct += totals[context] == 0
                    totals[context] += 1 / distance
        for context in seen[:distinct]:
            pair = pairs[filled]
            pair["word"], pair["context"], pair["count"] = word, context, totals[context]
            totals[context] = 0
            filled += 1
    return filled
