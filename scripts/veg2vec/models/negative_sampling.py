"""Skip-gram, CBOW and fastText on the native engine: epochs of shuffled batches through the kernel."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property, partial
from math import log

import numpy as np
from numpy.typing import ArrayLike

from veg2vec.arrays import Float32s, Float64s, Int32s, Int64s
from veg2vec.config.embeddings import ModelSpec
from veg2vec.models.kernel import BLOCK, NO_SEGMENT, Bags, Batch, Layer, Workspace, train_batch
from veg2vec.models.pools import shuffled_pools
from veg2vec.models.sampling import context_bags, keep_chances, read_words, shuffled_negatives
from veg2vec.models.simd import TILE
from veg2vec.models.vocabulary import Vocabulary
from veg2vec.text.stored import TokenBatch
from veg2vec.text.tokenized import TokenizedText

TOKENS_PER_BATCH = 50_000
RATE_EXPONENT = -0.25
MAX_RATE = 3


def single_word_bags(count: int) -> Bags:
    return Bags(np.arange(count + 1), np.arange(count, dtype=np.int32), np.ones(count, np.float32))


def untrained_loss(spec: ModelSpec) -> float:
    return (1 + spec.negative) * log(2)


def _shuffled_batches(pool: TokenBatch, rng: np.random.Generator) -> list[Int64s]:
    """Files often come sorted by topic or year, and the vectors would favour whatever came last."""
    documents = rng.permutation(len(pool.offsets) - 1)
    ends = np.cumsum(np.diff(pool.offsets)[documents])
    cuts = np.searchsorted(ends, np.arange(TOKENS_PER_BATCH, ends[-1], TOKENS_PER_BATCH))
    return np.split(documents, np.unique(cuts))


def _mean_loss(totals: Float64s) -> float | None:
    loss, pairs = totals
    return float(loss / pairs) if pairs else None


@dataclass(frozen=True)
class NegativeSampling:
    """Trains `inputs` and `outputs` in place. Threads share them without locks, as in word2vec."""

    text: TokenizedText
    vocabulary: Vocabulary
    spec: ModelSpec
    word_bags: Bags
    inputs: Float32s
    outputs: Float32s

    def train_epoch(self, epoch: int) -> float | None:
        """Return the mean loss per word pair, each scored before the step that it causes."""
        spec, rng = self.spec, np.random.default_rng([self.spec.seed, epoch])
        totals, done, deck = np.zeros(2), 0, None
        for pool in shuffled_pools(self.text, rng):
            span = epoch + np.array([done, done + len(pool.tokens)]) / len(self.text.store)
            start, end = np.interp(span, [0, spec.epochs], [spec.alpha, spec.min_alpha])
            batches = _shuffled_batches(pool, rng)
            deck = self._deck(rng) if deck is None else deck
            totals += self._run(pool, batches, deck, rng, start, end)
            done += len(pool.tokens)
        return _mean_loss(totals)

    def measure_loss(self, max_batches: int = 20) -> float | None:
        """The same loss on a fixed sample of the text, with no training."""
        rng = np.random.default_rng(self.spec.seed)
        pool = next(shuffled_pools(self.text, rng))
        batches = _shuffled_batches(pool, rng)[:max_batches]
        return _mean_loss(self._run(pool, batches, self._deck(rng), rng, 0.0, 0.0))

    def _deck(self, rng: np.random.Generator) -> Int32s:
        return shuffled_negatives(self.vocabulary.counts, self.spec.ns_exponent, rng)

    def _run(
        self, pool: TokenBatch, batches: list[Int64s], deck: Int32s, rng: np.random.Generator, start: float, end: float
    ) -> Float64s:
        """Return the summed loss and the number of pairs."""
        alphas = np.linspace(start, end, len(batches) + 1).tolist()
        jobs = list(zip(batches, alphas, alphas[1:], strict=False))
        threads = self.spec.threads
        with ThreadPoolExecutor(threads) as workers:
            shares = [jobs[thread::threads] for thread in range(threads)]
            totals = workers.map(partial(self._work, pool, deck), shares, rng.spawn(threads))
            return np.asarray(np.sum(list(totals), axis=0))

    def _work(
        self, pool: TokenBatch, deck: Int32s, jobs: list[tuple[Int64s, float, float]], rng: np.random.Generator
    ) -> tuple[float, float]:
        spec, shared = self.spec, self._shared_negatives
        work = Workspace.create(self._weight_by_distance, spec.negative, shared, self.inputs)
        dealt = int(rng.integers(len(deck)))
        total_loss = total_pairs = 0.0
        for documents, start, end in jobs:
            words, segments = read_words(
                pool, documents, self.vocabulary, self._chances, spec.context == "sentence", rng
            )
            if not len(words):
                continue
            bags, bag_at = self.word_bags, words
            if spec.model == "cbow":
                bags = context_bags(words, segments, spec.window, rng)
                bag_at = np.arange(len(words), dtype=np.int32)
                segments[np.diff(bags.starts) == 0] = NO_SEGMENT
            blocks = -(-len(words) // BLOCK) + 1
            negatives = deck.take(np.arange(dealt, dealt + blocks * shared) % len(deck))
            dealt += len(negatives) - shared
            margin, spare = len(work.band) // 2, blocks * BLOCK - len(words)
            batch = Batch(
                bags=np.pad(bag_at, (0, spare)),
                words=np.pad(words, (margin, spare + margin)),
                segments=np.pad(segments, (margin, spare + margin), constant_values=NO_SEGMENT),
                negatives=negatives.reshape(blocks, shared),
            )
            loss, pairs = train_batch(*self._layers, bags, batch, work, start, end)
            total_loss += loss
            total_pairs += pairs
        return total_loss, total_pairs

    @cached_property
    def _chances(self) -> Float32s:
        return keep_chances(self.vocabulary, self.spec.sample)

    @cached_property
    def _layers(self) -> tuple[Layer, Layer]:
        """Rarely used rows take longer steps, and common ones shorter, less noisy ones, much as in AdaGrad."""
        uses = self.vocabulary.counts * self._chances[self.vocabulary.tokens]
        input_uses = np.bincount(self.word_bags.rows, np.repeat(uses, np.diff(self.word_bags.starts)))
        typical = np.exp(np.average(np.log(uses), weights=uses))

        def rates(uses: ArrayLike) -> Float32s:
            return np.asarray(np.minimum(MAX_RATE, np.divide(uses, typical) ** RATE_EXPONENT), np.float32)

        return Layer(self.inputs, rates(input_uses)), Layer(self.outputs, rates(uses))

    @property
    def _weight_by_distance(self) -> Float32s:
        """CBOW predicts the word itself. Skip-gram weighs a pair by its chance to be in a random window."""
        if self.spec.model == "cbow":
            return np.ones(1, np.float32)
        return np.array([0, *range(self.spec.window, 0, -1)], np.float32) / np.float32(self.spec.window)

    @property
    def _shared_negatives(self) -> int:
        """Skip-gram has many pairs to a position, and loses quality if they share too few negatives."""
        wanted = max(BLOCK, self.spec.negative * (1 if self.spec.model == "cbow" else 2))
        return -(-wanted // TILE) * TILE
