"""Which food a span names: a search of the whole database, then a reranking of the best candidates."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, Self

import numpy as np
from scipy import sparse

from veg2vec.arrays import Float32s
from veg2vec.meals.catalogue import Catalogue
from veg2vec.meals.evidence import Evidence
from veg2vec.meals.network import Network, fit_network
from veg2vec.meals.similarity import rarity, similar_foods
from veg2vec.meals.spans import Candidates, Extents, LabelledMeal, Words
from veg2vec.meals.terms import Kind, description_terms, number_terms, span_terms, term_matrix, word_matrix
from veg2vec.meals.topics import TOPICS, fit_topics
from veg2vec.meals.usage import Usage, estimate_usage

_FOLDS = 10
_BATCH = 500


@dataclass(frozen=True)
class Ranker:
    """The first terms stand for the topics."""

    fingerprint: int
    columns: dict[str, int]
    topics: Float32s
    rarity: Float32s
    traits: Float32s
    usage: Usage
    network: Network

    @cached_property
    def _evidence(self) -> Evidence:
        return Evidence(self.usage, self.rarity, self.traits)

    def rank(self, meals: Sequence[Words], extents: Extents) -> Candidates:
        spans = _encode(meals, extents, self.columns, self.topics)
        foods = self._evidence.search(spans)
        return Candidates(foods, self.network.probabilities(self._evidence.features(spans, foods)))

    def save(self, path: Path) -> None:
        terms = np.frombuffer("\n".join(self.columns).encode(), np.uint8)
        own: dict[str, Any] = {
            "fingerprint": self.fingerprint,
            "terms": terms,
            "topics": self.topics,
            "rarity": self.rarity,
            "traits": self.traits,
        }
        np.savez(path, allow_pickle=False, **own, **vars(self.usage), **vars(self.network))

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as saved:
            return cls(
                int(saved["fingerprint"]),
                number_terms(saved["terms"].tobytes().decode().split("\n")),
                saved["topics"],
                saved["rarity"],
                saved["traits"],
                Usage(*(saved[field.name] for field in fields(Usage))),
                Network(*(saved[field.name] for field in fields(Network))),
            )


def train_ranker(meals: Sequence[LabelledMeal], catalogue: Catalogue, rng: np.random.Generator) -> Ranker:
    """The network learns on evidence that leaves each span out, as the evidence on a new span does."""
    texts, extents = [meal.words for meal in meals], [meal.extents for meal in meals]
    foods = np.array([food for meal in meals for food in meal.foods])
    described = [description_terms(description) for description in catalogue.descriptions]
    used = Counter(chain(*texts, *chain(*map(span_terms, texts, extents))))
    repeated = (term for term, count in used.items() if count > 1)
    columns = number_terms(chain((f"#{topic}" for topic in range(TOPICS)), *described, repeated))
    codes = term_matrix(described, columns)
    topics = fit_topics(word_matrix(texts, columns), rng)
    spans = _encode(texts, extents, columns, topics)
    similar, term_rarity, traits = similar_foods(codes), rarity(codes), _traits(catalogue)

    features, answers = [], []
    folds = rng.integers(_FOLDS, size=len(foods))
    for fold in range(_FOLDS):
        rest, held_out = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        evidence = Evidence(estimate_usage(spans[rest], foods[rest], codes, similar), term_rarity, traits)
        for batch in np.array_split(held_out, len(held_out) // _BATCH + 1):
            candidates = evidence.search(spans[batch])
            found, answer = np.nonzero(candidates == foods[batch, None])
            features.append(evidence.features(spans[batch[found]], candidates[found]).astype(np.float16))
            answers.append(answer)
    network = fit_network(np.concatenate(features), np.concatenate(answers), rng)
    usage = estimate_usage(spans, foods, codes, similar)
    return Ranker(catalogue.fingerprint, columns, topics, term_rarity, traits, usage, network)


def _encode(meals: Sequence[Words], extents: Extents, columns: Mapping[str, int], topics: Float32s) -> sparse.csr_array:
    meal_topics = (word_matrix(meals, columns) @ topics).argmax(axis=1)
    rows = [
        terms | {f"#{topic}": Kind.TOPIC}
        for words, meal, topic in zip(meals, extents, meal_topics, strict=True)
        for terms in span_terms(words, meal)
    ]
    return term_matrix(rows, columns)


def _traits(catalogue: Catalogue) -> Float32s:
    """What bears on a food's being named, whatever the span."""
    rows = [
        (
            d.is_branded,
            bool(d.headings),
            "raw" in d.words,
            "cooked" in d.words,
            np.log1p(len(d.words)),
            len(d.parts[0]),
        )
        for d in catalogue.descriptions
    ]
    return np.column_stack([rows, catalogue.foods["in_surveys"]]).astype(np.float32)
