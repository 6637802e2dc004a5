"""GloVe's co-occurrence counts, made and stored one shard of words at a time.

Memory holds one pool of the text, an index of it and one shard per thread, however many pairs there are.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numba import njit
from numpy.typing import NDArray

from veg2vec.arrays import Float64s, Int32s, Int64s
from veg2vec.config.embeddings import ModelSpec
from veg2vec.models.pools import shuffled_pools
from veg2vec.models.sampling import keep_chances, read_words
from veg2vec.models.vocabulary import Vocabulary
from veg2vec.text.stored import TokenBatch
from veg2vec.text.tokenized import DOCUMENTS_PER_BATCH, TokenizedText, offsets_of

PAIR = np.dtype([("word", np.int32), ("context", np.int32), ("count", np.float32)])
MAX_PAIRS_PER_SHARD = 4_000_000
MAX_WORDS_PER_SHARD = 1000  # Few enough for their vectors to stay in cache.
BOUNDARY = -1


def write_shards(text: TokenizedText, vocabulary: Vocabulary, spec: ModelSpec, folder: Path) -> list[Path]:
    """Write files of `PAIR`, where two words at distance d count 1 / d."""
    rng, size = np.random.default_rng(spec.seed), len(vocabulary)
    most_pairs = np.minimum(2 * spec.window * vocabulary.counts, size).sum()
    count = int(min(size, 1 + max(size // MAX_WORDS_PER_SHARD, most_pairs // MAX_PAIRS_PER_SHARD)))
    paths = [folder / f"{shard}.pairs" for shard in range(count)]
    shard_words = [np.arange(shard, size, count) for shard in range(count)]
    with ThreadPoolExecutor(spec.threads) as workers:
        for pool in shuffled_pools(text, rng):
            index = _Index.of(_word_stream(pool, vocabulary, spec, rng), size)
            list(workers.map(partial(_append_pairs, index, spec.window), shard_words, paths))
        list(workers.map(partial(_add_up, rng.permutation(size)), paths))
    return paths


class _Index(NamedTuple):
    """Word `w` stands in `stream` at `positions[starts[w]:starts[w + 1]]`."""

    stream: Int32s
    starts: Int64s
    positions: Int32s

    @classmethod
    def of(cls, stream: Int32s, size: int) -> Self:
        starts = offsets_of(np.bincount(stream[stream != BOUNDARY], minlength=size))
        positions = np.empty(starts[-1], np.int32)
        _index_positions(stream, starts[:-1].copy(), positions)
        return cls(stream, starts, positions)


def _word_stream(pool: TokenBatch, vocabulary: Vocabulary, spec: ModelSpec, rng: np.random.Generator) -> Int32s:
    """The pool's words, with `BOUNDARY` around each document or sentence."""
    every_word = keep_chances(vocabulary, sample=0)
    parts, documents = [np.array([BOUNDARY], np.int32)], np.arange(len(pool.offsets) - 1)
    for batch in np.split(documents, range(DOCUMENTS_PER_BATCH, len(documents), DOCUMENTS_PER_BATCH)):
        words, segments = read_words(pool, batch, vocabulary, every_word, spec.context == "sentence", rng)
        parts.append(np.insert(words, np.flatnonzero(np.diff(segments, append=-1)) + 1, BOUNDARY))
    return np.concatenate(parts)


def _append_pairs(index: _Index, window: int, words: Int64s, path: Path) -> None:
    size = len(index.starts) - 1
    uses = index.starts[words + 1] - index.starts[words]
    pairs = np.empty(np.minimum(2 * window * uses, size).sum(), PAIR)
    filled = _count(*index, words, window, np.zeros(size), np.empty(size + 1, np.int32), pairs)
    with path.open("ab") as file:
        file.write(pairs[:filled].data)


def _add_up(context_order: Int64s, path: Path) -> None:
    """Leave one entry per pair. Grouping by context, in a random order, fetches its vector once per shard."""
    pairs = np.fromfile(path, PAIR)
    keys = context_order[pairs["context"]] * len(context_order) + pairs["word"]
    order = np.argsort(keys)
    firsts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    distinct = pairs.take(order[firsts])
    distinct["count"] = np.add.reduceat(pairs["count"][order], firsts)
    path.write_bytes(distinct.data)


@njit(cache=True, nogil=True)
def _index_positions(stream: Int32s, next_places: Int64s, positions: Int32s) -> None:
    for position, word in enumerate(stream):
        if word != BOUNDARY:
            positions[next_places[word]] = position
            next_places[word] += 1


@njit(cache=True, nogil=True, error_model="numpy")
def _count(
    stream: Int32s,
    starts: Int64s,
    positions: Int32s,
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
                    context = stream[position + direction * distance]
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
