"""Better vectors after training: each word borrows from its output vector, its spelling and its phrases.

The constants were chosen on the selection half of the exam. Nothing here reads the lexicon.
"""

import numpy as np
from scipy.sparse import csr_array

from veg2vec.arrays import Float32s
from veg2vec.embeddings import unit_rows
from veg2vec.models.subwords import Subwords, shared_ngrams
from veg2vec.models.vectors import Vectors
from veg2vec.models.vocabulary import Vocabulary
from veg2vec.text.senses import OTHER_SENSE

OUTPUT_WEIGHT = 0.5
WHITENING = 0.5
SPELLING_WEIGHT = 0.65
PHRASE_WEIGHT = 0.4
MIN_N, MAX_N, MAX_NGRAMS = 3, 5, 1_000_000
# At 1 an n-gram is the mean of its words; below that, endings that many words share count for more.
NGRAM_DISCOUNT = 0.7


def refine(vectors: Vectors, vocabulary: Vocabulary) -> Vectors:
    """The output vectors stay as trained."""
    words = unit_rows(whiten(vectors.inputs + OUTPUT_WEIGHT * vectors.outputs))
    spellings, subwords = _spelling_vectors(words, vocabulary)
    words = unit_rows(words + SPELLING_WEIGHT * spellings)
    words = unit_rows(words + PHRASE_WEIGHT * _phrase_vectors(words, vocabulary))
    # fastText's own n-grams belong to the space as it was before.
    return Vectors(words, vectors.outputs, subwords if vectors.subwords else None)


def whiten(matrix: Float32s) -> Float32s:
    """Centre, and shrink the dominant directions, which tell more of frequency than of meaning."""
    centred = matrix - matrix.mean(axis=0)
    variances, axes = np.linalg.eigh((centred.T @ centred).astype(np.float64))
    # A small vocabulary leaves directions that hold only noise, and these must not be blown up.
    scales = np.maximum(variances / variances.mean(), 0.1) ** (-WHITENING / 2)
    return np.asarray(centred @ ((axes * scales) @ axes.T).astype(np.float32))


def _spelling_vectors(words: Float32s, vocabulary: Vocabulary) -> tuple[Float32s, Subwords]:
    """For each word, the direction of the words that share its character n-grams."""
    # An ambiguous name goes without n-grams: the fruit `date` has nothing to do with `dated`.
    known = set(vocabulary.words)
    spellings = ["" if word + OTHER_SENSE in known else word for word in vocabulary.words]
    ngrams = shared_ngrams(spellings, MIN_N, MAX_N, MAX_NGRAMS)
    ones = np.ones(len(ngrams.owners), np.float32)
    contains = csr_array((ones, (ngrams.owners, ngrams.ngrams)), (len(words), len(ngrams.names)))
    ngram_vectors = contains.T @ words
    ngram_vectors /= contains.sum(axis=0)[:, None] ** NGRAM_DISCOUNT
    return unit_rows(contains @ ngram_vectors), Subwords(ngrams.names, ngram_vectors)


def _phrase_vectors(words: Float32s, vocabulary: Vocabulary) -> Float32s:
    """Give back what phrases took: `camellia` hardly occurs outside `camellia_sinensis`.

    Each word gets the direction of its phrases, at a length that grows with their share of its uses.
    The phrases of an ambiguous name, such as `harvest_date`, go to its other sense.
    """
    rows = {word: row for row, word in enumerate(vocabulary.words)}
    links = [
        (rows.get(part + OTHER_SENSE, rows[part]), row)
        for word, row in rows.items()
        if "_" in word and not word.endswith(OTHER_SENSE)
        for part in word.split("_")
        if part in rows
    ]
    parts, phrases = np.array(links, np.int64).reshape(-1, 2).T
    is_part_of = csr_array((np.ones(len(links), np.float32), (parts, phrases)), (len(words), len(words)))
    uses = is_part_of @ vocabulary.counts
    shares = (uses / (uses + vocabulary.counts)).astype(np.float32)
    return np.asarray(shares[:, None] ** 2 * unit_rows(is_part_of @ words))
