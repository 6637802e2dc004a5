"""Sets up skip-gram, CBOW and fastText for the native engine, and collects their vectors."""

import numpy as np
from scipy.sparse import csr_array

from veg2vec.config.embeddings import ModelSpec
from veg2vec.models.history import History
from veg2vec.models.kernel import Bags
from veg2vec.models.negative_sampling import NegativeSampling, single_word_bags, untrained_loss
from veg2vec.models.simd import zero_rows
from veg2vec.models.subwords import Ngrams, Subwords, shared_ngrams
from veg2vec.models.vectors import Vectors, random_rows
from veg2vec.models.vocabulary import Vocabulary
from veg2vec.progress import progress
from veg2vec.text.tokenized import TokenizedText


def train_native(text: TokenizedText, vocabulary: Vocabulary, spec: ModelSpec, history: History) -> Vectors:
    count, size = len(vocabulary), spec.vector_size
    ngrams = shared_ngrams(vocabulary.words, spec.min_n, spec.max_n, spec.bucket) if spec.model == "fasttext" else None
    bags = _subword_bags(ngrams) if ngrams else single_word_bags(count)
    inputs = random_rows(count + (len(ngrams.names) if ngrams else 0), size, np.random.default_rng(spec.seed))
    outputs = zero_rows(count, size)

    trainer = NegativeSampling(text, vocabulary, spec, bags, inputs, outputs)
    for epoch in progress(range(spec.epochs), spec.model_id):
        history.end_epoch(trainer.train_epoch(epoch))
    history.check_against(untrained_loss(spec))

    if not ngrams:
        return Vectors(inputs[:, :size], outputs[:, :size])
    means = csr_array((bags.shares, bags.rows, bags.starts), (count, len(inputs))) @ inputs
    return Vectors(means[:, :size], outputs[:, :size], Subwords(ngrams.names, inputs[count:, :size]))


def _subword_bags(ngrams: Ngrams) -> Bags:
    """Each word is the mean of its own row and its n-grams' rows, which follow those of all words.

    An n-gram that only one word has would take the same steps as that word's row, which stands in for it.
    """
    count = len(ngrams.totals)
    words = np.arange(count)
    own_weights = 1 + ngrams.totals - np.bincount(ngrams.owners, minlength=count)
    owners = np.concatenate([words, ngrams.owners])
    rows = np.concatenate([words, count + ngrams.ngrams])
    shares = np.concatenate([own_weights, np.ones(len(ngrams.owners))]) / (1 + ngrams.totals[owners])
    matrix = csr_array((shares, (owners, rows)))
    return Bags(matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32), matrix.data.astype(np.float32))
