"""The default ranking. Words, synonyms and vectors pick the best abstracts, which vote for their like.

All weights are global. `benchmarks/search_tuning.py` fits them on NFCorpus's training judgements.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from veg2vec.arrays import Bools, Float32s, Int64s
from veg2vec.embeddings import best_rows
from veg2vec.search.bags import revalued, tfidf_rows
from veg2vec.search.encoding import EncodedCorpus
from veg2vec.search.index import Question, SearchIndex

POOL = 100
_SEEDS = 3


@dataclass(frozen=True)
class Candidates:
    rows: Int64s
    signals: dict[str, Float32s]
    """How well each candidate fits the question, in several senses."""
    likenesses: dict[str, Float32s]
    """Square matrices: how alike two candidates are, in several senses."""


@dataclass(frozen=True)
class Weights:
    voting: Mapping[str, float]
    """Of the signals. Their sum, through a softmax, is each candidate's share of the votes."""
    direct: Mapping[str, float]
    """Of the signals, in the final score."""
    votes: Mapping[str, float]
    """Of the likenesses, along which votes pass into the final score."""
    own_vote: float
    """What a candidate's vote is worth to itself."""

    def score(self, candidates: Candidates) -> Float32s:
        merits = _weighted(candidates.signals, self.voting)
        shares = np.exp(merits - merits.max())
        shares /= shares.sum()
        votes = _weighted(candidates.likenesses, self.votes)
        np.fill_diagonal(votes, self.own_vote)
        scores = _weighted(candidates.signals, self.direct) + votes @ shares
        return np.asarray(scores / (sum(self.direct.values()) + self.own_vote))


OWN_WEIGHTS = Weights(
    voting={"words": 48.3, "names": 58.7, "coverage": 19.6, "sif": 44.3, "topics": 24.0},
    direct={"words": 1.6, "names": 0.2, "coverage": 0.6, "sif": 3.8, "topics": 3.4},
    votes={"terms": 3.0, "topics": 4.1},
    own_vote=5.9,
)
ENCODER_WEIGHTS = Weights(
    voting={"words": 6.0, "names": 9.9, "coverage": 22.4, "sif": 6.1, "topics": 21.6, "encoder": 25.6, "title": 57.0},
    direct={"words": 0.5, "names": 0.2, "coverage": 0.8, "sif": 1.9, "topics": 1.8, "encoder": 3.1, "title": 2.7},
    votes={"terms": 3.1, "topics": 1.5, "encoder": 3.4},
    own_vote=6.1,
)


def find_candidates(
    index: SearchIndex, question: Question, allowed: Bools, encoded: EncodedCorpus | None, pool: int = POOL
) -> Candidates:
    words, names, coverage = _match(index, question)
    matches = best_rows(words, allowed & (words > 0), pool)
    spaces = {"sif": (index.sif_vectors, question.sif)}
    if encoded is not None:
        for_abstracts, for_titles = encoded.encode(question.text)
        spaces["encoder"] = encoded.abstracts, for_abstracts
    # Leaning towards the best matches brings in the abstracts that they will vote for.
    probes = (vectors @ (own + vectors[matches[:_SEEDS]].sum(axis=0) / _SEEDS) for vectors, own in spaces.values())
    rows = np.unique(np.concatenate([matches, *(best_rows(scores, allowed, pool) for scores in probes)]))

    tfidf = index.tfidf[rows]
    topics = index.topics.embed(tfidf)
    presence = tfidf_rows(revalued(tfidf, np.ones_like(tfidf.data)), index.idf)
    best = words[matches[0]]
    signals = {
        "words": words[rows] / best,
        "names": names[rows] / best,
        "coverage": coverage[rows] ** 3,
        "topics": topics @ index.topics.embed(tfidf_rows(question.terms, index.idf))[0],
        **{name: vectors[rows] @ own for name, (vectors, own) in spaces.items()},
    }
    likenesses = {"terms": np.sqrt((presence @ presence.T).toarray()), "topics": topics @ topics.T}
    if encoded is not None:
        signals["title"] = encoded.titles[rows] @ for_titles
        likenesses["encoder"] = encoded.abstracts[rows] @ encoded.abstracts[rows].T
    return Candidates(rows, signals, likenesses)


def _match(index: SearchIndex, question: Question) -> tuple[Float32s, Float32s, Float32s]:
    """Per abstract: BM25 in which a synonym counts, BM25 of lexicon names alone, and the share matched."""
    # Allocated once, because fresh memory for each token costs more than the sums do.
    words, names, coverage, score, held = np.zeros((5, len(index)), np.float32)
    total = 0.0
    for start, end in pairwise(question.token_terms.indptr):
        terms, times = question.token_terms.indices[start:end], question.token_terms.data[start]
        stems, concepts = terms[~index.is_concept[terms]], terms[index.is_concept[terms]]
        weight = max(index.idf[stems].sum(), index.idf[concepts].sum())
        score[:] = held[:] = 0
        for stem in stems:
            rows, scores = index.postings(stem)
            score[rows] += scores
            held[rows] += index.idf[stem]
        for concept in concepts:
            rows, scores = index.postings(concept)
            names[rows] += times * scores
            # Any name of the concept is worth as much as the words that were typed.
            score[rows] = np.maximum(score[rows], scores * weight / index.idf[concept])
            held[rows] = weight
        score *= times
        words += score
        coverage += held
        total += weight
    return words, names, coverage / np.float32(total)


def _weighted(arrays: Mapping[str, Float32s], weights: Mapping[str, float]) -> Float32s:
    return np.asarray(sum(weight * arrays[name] for name, weight in weights.items()))
