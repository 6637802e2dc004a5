"""The random draws of word2vec: which words are skipped, how wide a window is, and the negatives."""

import numpy as np
from numba import njit

from veg2vec.arrays import Float32s, Int32s, Int64s
from veg2vec.models.kernel import Bags
from veg2vec.models.vocabulary import NO_ROW, Vocabulary
from veg2vec.text.stored import TokenBatch
from veg2vec.words import SENTENCE_END

CARDS_PER_WORD = 32


def keep_chances(vocabulary: Vocabulary, sample: float) -> Float32s:
    """The chance that each token survives word2vec's subsampling of common words."""
    rarity = sample * vocabulary.counts.sum() / vocabulary.counts
    chances = np.minimum(1, np.sqrt(rarity) + rarity) if sample else np.ones(len(vocabulary))
    return np.where(vocabulary.rows == NO_ROW, 0, chances[vocabulary.rows]).astype(np.float32)


def read_words(
    text: TokenBatch,
    documents: Int64s,
    vocabulary: Vocabulary,
    chances: Float32s,
    by_sentence: bool,
    rng: np.random.Generator,
) -> tuple[Int32s, Int32s]:
    """The rows of the documents' surviving words, and for each the number of its sentence or document."""
    starts, stops = text.offsets[documents], text.offsets[documents + 1]
    draws = rng.random((stops - starts).sum(), np.float32)
    tokens, segments = np.empty((2, len(draws)), np.int32)
    count = _subsample(text.tokens, starts, stops, chances, draws, by_sentence, tokens, segments)
    return vocabulary.rows.take(tokens[:count]), segments[:count]


@njit(cache=True, nogil=True)
def _subsample(
    tokens: Int32s,
    starts: Int64s,
    stops: Int64s,
    chances: Float32s,
    draws: Float32s,
    by_sentence: bool,
    kept: Int32s,
    segments: Int32s,
) -> int:
    count = seen = segment = 0
    for document in range(len(starts)):
        for position in range(starts[document], stops[document]):
            # Writing first and counting after avoids a branch that no processor could predict.
            token = tokens[position]
            kept[count], segments[count] = token, segment
            count += draws[seen] < chances[token]
            segment += by_sentence & (token == SENTENCE_END)
            seen += 1
        segment += 1
    return count


def context_bags(words: Int32s, segments: Int32s, window: int, rng: np.random.Generator) -> Bags:
    """CBOW's bag for each position: the other words in a window of random width."""
    reaches = rng.integers(1, window + 1, len(words))
    capacity = 2 * reaches.sum()
    bags = Bags(np.zeros(len(words) + 1, np.int64), np.empty(capacity, np.int32), np.empty(capacity, np.float32))
    _fill_context_bags(words, segments, reaches, bags)
    return bags


@njit(cache=True, nogil=True)
def _fill_context_bags(words: Int32s, segments: Int32s, reaches: Int64s, bags: Bags) -> None:
    count = 0
    for centre in range(len(words)):
        for other in range(max(0, centre - reaches[centre]), min(len(words), centre + reaches[centre] + 1)):
            if other != centre and segments[other] == segments[centre]:
                bags.rows[count] = words[other]
                count += 1
        for k in range(bags.starts[centre], count):
            bags.shares[k] = 1 / (count - bags.starts[centre])
        bags.starts[centre + 1] = count


def shuffled_negatives(counts: Int64s, exponent: float, rng: np.random.Generator) -> Int32s:
    """A deck in which each word has its share of cards. Dealing it in turn is less noisy than free draws."""
    shares = np.cumsum(counts.astype(np.float64) ** exponent)
    # A random offset makes the rounding unbiased.
    edges = np.floor(shares / shares[-1] * CARDS_PER_WORD * len(counts) + rng.random()).astype(np.int64)
    deck = np.repeat(np.arange(len(counts), dtype=np.int32), np.diff(edges, prepend=0))
    rng.shuffle(deck)
    return deck
