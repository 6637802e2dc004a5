"""The reference engine: gensim, in its fastest mode, `corpus_file`."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from gensim.models import FastText, Word2Vec
from gensim.models.fasttext import ft_hash_bytes
from gensim.utils import RULE_KEEP
from threadpoolctl import threadpool_limits

from veg2vec.arrays import Float32s
from veg2vec.config.embeddings import ModelSpec
from veg2vec.models.history import History
from veg2vec.models.negative_sampling import NegativeSampling, single_word_bags, untrained_loss
from veg2vec.models.pools import shuffled_pools
from veg2vec.models.sampling import keep_chances, read_words
from veg2vec.models.simd import zero_rows
from veg2vec.models.subwords import Subwords, shared_ngrams
from veg2vec.models.vectors import Vectors
from veg2vec.models.vocabulary import Vocabulary
from veg2vec.progress import progress
from veg2vec.text.tokenized import DOCUMENTS_PER_BATCH, TokenizedText

_SHARED_SETTINGS = {"vector_size", "window", "negative", "ns_exponent", "hs", "sample", "alpha", "seed"}


def train_gensim(text: TokenizedText, vocabulary: Vocabulary, spec: ModelSpec, history: History) -> Vectors:
    model = untrained_model(vocabulary, spec)
    alphas = np.linspace(spec.alpha, spec.min_alpha, spec.epochs + 1)
    with TemporaryDirectory() as folder, threadpool_limits(1):
        path = Path(folder, "corpus.txt")
        write_corpus_file(text, vocabulary, spec, path)
        for epoch in progress(range(spec.epochs), spec.model_id):
            model.train(
                corpus_file=str(path),
                total_words=vocabulary.counts.sum(),
                epochs=1,
                start_alpha=alphas[epoch],
                end_alpha=alphas[epoch + 1],
            )
            history.end_epoch(_loss(model, text, vocabulary, spec) if spec.negative else None)
    if spec.negative:
        history.check_against(untrained_loss(spec))
    # Hierarchical softmax has output vectors for the nodes of a tree, not for words.
    outputs = model.syn1neg if spec.negative else np.zeros_like(model.wv.vectors)
    subwords = _subwords(model, vocabulary, spec) if spec.model == "fasttext" else None
    return Vectors(model.wv.vectors, outputs, subwords)


def untrained_model(vocabulary: Vocabulary, spec: ModelSpec) -> Any:
    """A gensim model whose rows are the vocabulary's, in its order."""
    settings = spec.model_dump(include=_SHARED_SETTINGS)
    settings |= {"sg": int(spec.model != "cbow"), "workers": spec.threads, "sorted_vocab": 0}
    if spec.model == "fasttext":
        model = FastText(min_n=spec.min_n, max_n=spec.max_n, bucket=spec.bucket, **settings)
    else:
        model = Word2Vec(**settings)
    counts = dict(zip(vocabulary.words, vocabulary.counts.tolist(), strict=True))
    model.build_vocab_from_freq(counts, trim_rule=lambda *_: RULE_KEEP)
    return model


def write_corpus_file(text: TokenizedText, vocabulary: Vocabulary, spec: ModelSpec, path: Path) -> None:
    """A line per document or sentence, with the documents shuffled as on the native engine."""
    rng = np.random.default_rng(spec.seed)
    spellings = np.array(vocabulary.words, object)
    every_word = keep_chances(vocabulary, sample=0)
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for pool in shuffled_pools(text, rng):
            documents = rng.permutation(len(pool.offsets) - 1)
            for batch in np.split(documents, range(DOCUMENTS_PER_BATCH, len(documents), DOCUMENTS_PER_BATCH)):
                words, segments = read_words(pool, batch, vocabulary, every_word, spec.context == "sentence", rng)
                lines = np.split(spellings[words], np.flatnonzero(np.diff(segments)) + 1)
                file.writelines(" ".join(line) + "\n" for line in lines)


def _loss(model: Any, text: TokenizedText, vocabulary: Vocabulary, spec: ModelSpec) -> float | None:
    """Measured by the native kernel: gensim's own figure saturates, and is always zero for fastText."""
    inputs, outputs = _padded(model.wv.vectors), _padded(model.syn1neg)
    bags = single_word_bags(len(vocabulary))
    return NegativeSampling(text, vocabulary, spec, bags, inputs, outputs).measure_loss()


def _padded(matrix: Float32s) -> Float32s:
    rows = zero_rows(*matrix.shape)
    rows[:, : matrix.shape[1]] = matrix
    return rows


def _subwords(model: Any, vocabulary: Vocabulary, spec: ModelSpec) -> Subwords:
    names = shared_ngrams(vocabulary.words, spec.min_n, spec.max_n, spec.bucket).names
    buckets = [ft_hash_bytes(name.encode()) % spec.bucket for name in names.to_pylist()]
    return Subwords(names, model.wv.vectors_ngrams[buckets])
