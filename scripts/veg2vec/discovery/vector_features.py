"""What word vectors say about each pair of concepts."""

from collections.abc import Iterator
from functools import cached_property, partial

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from veg2vec.arrays import Float32s
from veg2vec.discovery.count_features import Feature, borrowed_links, log_above
from veg2vec.discovery.links import Link
from veg2vec.discovery.literature import Literature
from veg2vec.embeddings import Embeddings, unit_rows
from veg2vec.relevance.counts import count_batches
from veg2vec.text.tokenized import TokenizedText

# How fast the chance that an abstract names a concept grows with their cosine.
_SHARPNESS = 6
_MIN_LENDER_ABSTRACTS = 3


class VectorFeatures:
    """`text` is the literature's text, on which `model` was trained."""

    def __init__(self, literature: Literature, text: TokenizedText, model: Embeddings) -> None:
        self._literature, self._text, self._model = literature, text, model

    def of(self, link: Link) -> Iterator[Feature]:
        inputs, outputs = self._concept_vectors(self._model.vectors), self._concept_vectors(self._model.output_vectors)
        yield "cosine", inputs @ inputs.T
        yield "mat2vec", (scores := outputs @ inputs.T)
        yield "mat2vec_reversed", scores.T

        literature, alike = self._literature, self._centroids @ self._centroids.T
        established = literature.abstracts >= _MIN_LENDER_ABSTRACTS
        subjects, targets = literature.of_kinds(*link.subjects), literature.of_kinds(link.target)
        yield "abstract_similarity", alike
        yield "links_of_like_subjects", borrowed_links(literature, alike, subjects & established)
        yield "links_to_like_targets", borrowed_links(literature, alike, targets & established).T
        yield "near_misses_of_subject", self._near_misses
        yield "near_misses_of_target", self._near_misses.T

    def _concept_vectors(self, vectors: Float32s) -> Float32s:
        """The direction of a concept's names, weighted by their counts."""
        named = pd.Index([self._text.concepts.get(word) for word in self._model.words])
        concepts = self._literature.concepts.index.get_indexer(named)
        names = np.flatnonzero(concepts >= 0)
        shape = len(self._literature.concepts), len(vectors)
        return unit_rows(csr_array((self._model.counts[names], (concepts[names], names)), shape) @ vectors)

    @cached_property
    def _abstracts(self) -> Float32s:
        """TF-IDF means of word vectors, whitened so that the commonest themes do not drown the rest."""
        tokens = np.array([self._text.index[word] for word in self._model.words])
        batches = partial(count_batches, self._text, tokens)
        frequencies = sum(np.bincount(batch.indices, minlength=len(tokens)) for batch in batches())
        words = (
            self._model.unit_vectors * np.log(len(self._text) / np.maximum(frequencies, 1), dtype=np.float32)[:, None]
        )
        means = unit_rows(np.concatenate([batch.log1p() @ words for batch in batches()]))
        centred = unit_rows(means - means.mean(axis=0))
        variances, axes = np.linalg.eigh(centred.T @ centred)
        return unit_rows(centred @ axes / np.sqrt(variances + variances.mean() + 1e-6))

    @cached_property
    def _centroids(self) -> Float32s:
        return unit_rows(self._literature.incidence.T @ self._abstracts)

    @cached_property
    def _near_misses(self) -> Float32s:
        """How many of the row's abstracts read as if they would name the column's concept.

        Each concept's mentions are spread over all abstracts, by their likeness to those that do name it.
        """
        literature = self._literature
        misses, totals = np.zeros_like(literature.shared), np.zeros_like(literature.abstracts)
        for first, last in self._text.batches():
            likeness = np.exp(_SHARPNESS * self._abstracts[first:last] @ self._centroids.T)
            totals += likeness.sum(axis=0)
            misses += literature.incidence[first:last].T @ (likeness * literature.recency[first:last, None])
        return log_above(misses * literature.abstracts / totals, 0.003)
