"""GloVe (Pennington et al., 2014): weighted least squares on log co-occurrence counts, by AdaGrad.

AdaGrad keeps one sum of squared gradients per vector, not per value, which halves the memory.
"""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, Self

import numpy as np
from numpy import float32 as f32
from numpy.typing import NDArray

from veg2vec.arrays import Float32s
from veg2vec.config.embeddings import ModelSpec
from veg2vec.models.cooccurrence import PAIR, write_shards
from veg2vec.models.history import History
from veg2vec.models.simd import compiled, prefetch_row
from veg2vec.models.vectors import Vectors, random_rows
from veg2vec.models.vocabulary import Vocabulary
from veg2vec.progress import progress
from veg2vec.text.tokenized import TokenizedText

WEIGHT_EXPONENT = 0.75
INITIAL_SQUARES = 0.01
LOOK_AHEAD = 8


class Side(NamedTuple):
    """The parameters of the words or of the contexts, with AdaGrad's sums."""

    vectors: Float32s
    biases: Float32s
    vector_squares: Float32s
    bias_squares: Float32s

    @classmethod
    def create(cls, count: int, size: int, rng: np.random.Generator) -> Self:
        squares = np.full((2, count), INITIAL_SQUARES, f32)
        return cls(random_rows(count, size, rng), np.zeros(count, f32), squares[0], squares[1])


def train_glove(text: TokenizedText, vocabulary: Vocabulary, spec: ModelSpec, history: History) -> Vectors:
    rng = np.random.default_rng(spec.seed)
    size = spec.vector_size
    words, contexts = (Side.create(len(vocabulary), size, rng) for _ in range(2))

    def train_shard(path: Path) -> tuple[float, float, int]:
        pairs = np.fromfile(path, PAIR)
        counts = np.ascontiguousarray(pairs["count"])
        targets, weights = np.log(counts), np.minimum(1, counts / f32(spec.x_max)) ** f32(WEIGHT_EXPONENT)
        loss = train_pairs(words, contexts, pairs, targets, weights, f32(spec.alpha), f32(size))
        return loss, float(np.sum(weights * targets**2)) / 2, len(pairs)

    with TemporaryDirectory() as folder, ThreadPoolExecutor(spec.threads) as pool:
        shards = write_shards(text, vocabulary, spec, Path(folder))
        for _ in progress(range(spec.epochs), spec.model_id):
            shuffled = [shards[shard] for shard in rng.permutation(len(shards))]
            loss, untrained_loss, count = np.sum(list(pool.map(train_shard, shuffled)), axis=0)
            history.end_epoch(loss / count if count else None)
    history.check_against(untrained_loss / max(count, 1))
    return Vectors(words.vectors[:, :size], contexts.vectors[:, :size])


@compiled(cache=True, nogil=True)
def train_pairs(
    words: Side,
    contexts: Side,
    pairs: NDArray[np.void],
    targets: Float32s,
    weights: Float32s,
    alpha: np.float32,
    size: np.float32,
) -> float:
    """Take one step on each pair's weight * (word . context + biases - target)² / 2, and return their sum."""
    loss = 0.0
    for k in range(len(pairs)):
        i, j = np.uint32(pairs[k]["word"]), np.uint32(pairs[k]["context"])
        if k + LOOK_AHEAD < len(pairs):
            upcoming = pairs[k + LOOK_AHEAD]["context"]
            if upcoming != pairs[k + LOOK_AHEAD - 1]["context"]:
                prefetch_row(contexts.vectors, upcoming)
        word, context = words.vectors[i], contexts.vectors[j]
        dot = word_square = context_square = f32(0)
        for d in range(len(word)):
            dot += word[d] * context[d]
            word_square += word[d] * word[d]
            context_square += context[d] * context[d]
        error = dot + words.biases[i] + contexts.biases[j] - targets[k]
        slope = weights[k] * error
        loss += slope * error / 2

        words.vector_squares[i] += slope * slope * context_square / size
        contexts.vector_squares[j] += slope * slope * word_square / size
        words.bias_squares[i] += slope * slope
        contexts.bias_squares[j] += slope * slope
        words.biases[i] -= alpha * slope / np.sqrt(words.bias_squares[i])
        contexts.biases[j] -= alpha * slope / np.sqrt(contexts.bias_squares[j])
        word_step = alpha * slope / np.sqrt(words.vector_squares[i])
        context_step = alpha * slope / np.sqrt(contexts.vector_squares[j])
        for d in range(len(word)):
            word[d], context[d] = word[d] - word_step * context[d], context[d] - context_step * word[d]
    return loss
