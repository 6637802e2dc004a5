"""Trains one model, whatever its kind and engine."""

from dataclasses import dataclass

import numpy as np
from threadpoolctl import threadpool_limits

from veg2vec.config.embeddings import ModelSpec
from veg2vec.embeddings import Embeddings
from veg2vec.models.glove import train_glove
from veg2vec.models.history import DivergenceError, History
from veg2vec.models.native import train_native
from veg2vec.models.refinement import refine
from veg2vec.models.subwords import Subwords
from veg2vec.models.vectors import Vectors
from veg2vec.models.vocabulary import Vocabulary, choose_vocabulary
from veg2vec.text.tokenized import TokenizedText

# Sound vectors have values of a few units at most.
MAX_VALUE = 1000


@dataclass(frozen=True)
class TrainedModel:
    embeddings: Embeddings
    subwords: Subwords | None
    history: History


def train(text: TokenizedText, spec: ModelSpec) -> Embeddings:
    """Train on `text`, whatever `spec.corpus` says. On one thread, the same seed gives the same bytes."""
    return fit(text, spec).embeddings


def fit(text: TokenizedText, spec: ModelSpec) -> TrainedModel:
    history = History(spec)
    vocabulary = choose_vocabulary(text, spec.min_count)
    vectors = _run_engine(text, vocabulary, spec, history)
    if not all(-MAX_VALUE < matrix.min() <= matrix.max() < MAX_VALUE for matrix in (vectors.inputs, vectors.outputs)):
        raise DivergenceError(spec, "its vectors grew without bound")
    if spec.refine:
        with threadpool_limits(spec.threads):  # BLAS rounds differently on another number of threads.
            vectors = refine(vectors, vocabulary)
    inputs, outputs = np.ascontiguousarray(vectors.inputs), np.ascontiguousarray(vectors.outputs)
    history.finish()
    embeddings = Embeddings(vocabulary.words, vocabulary.counts, inputs, outputs)
    return TrainedModel(embeddings, vectors.subwords, history)


def _run_engine(text: TokenizedText, vocabulary: Vocabulary, spec: ModelSpec, history: History) -> Vectors:
    if spec.engine == "gensim":
        from veg2vec.models.reference import train_gensim  # Importing gensim takes a second.

        return train_gensim(text, vocabulary, spec, history)
    engine = train_glove if spec.model == "glove" else train_native
    return engine(text, vocabulary, spec, history)
