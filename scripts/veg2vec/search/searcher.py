"""Questions in, ranked abstracts and their best sentences out."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from veg2vec.arrays import Bools, Float32s, Float64s, Int64s
from veg2vec.config.asking import METHODS
from veg2vec.embeddings import best_rows
from veg2vec.errors import InputError
from veg2vec.search import hybrid
from veg2vec.search.bags import tfidf_rows
from veg2vec.search.encoding import ENCODED, EncodedCorpus
from veg2vec.search.filters import Filters
from veg2vec.search.index import Question, SearchIndex
from veg2vec.search.quoting import quote

if TYPE_CHECKING:
    from veg2vec.search.wmd import WordMover

MOST_ANSWERS = 1000
_MOST_GUESSES = 5


class UnknownWordsError(InputError):
    """The method knows no word of the question."""


@dataclass(frozen=True)
class Ranking:
    question: Question
    rows: Int64s
    scores: Float64s
    notes: list[str]


class Searcher:
    def __init__(self, results: Path) -> None:
        self.index = SearchIndex(results)
        folder = results / ENCODED
        self.encoded = EncodedCorpus(folder, self.index.papers["id"]) if EncodedCorpus.is_usable(folder) else None
        self.methods = [method for method in METHODS if self.encoded or method != "hybrid-own"]

    def ask(
        self,
        question: str,
        top: int = 10,
        method: str = "hybrid",
        *,
        since: int | None = None,
        until: int | None = None,
        food: str | Sequence[str] = (),
        design: str | Sequence[str] = (),
        retracted: bool = False,
    ) -> pd.DataFrame:
        """The best abstracts, each with its best sentence. `attrs["notes"]` says what was left out."""
        filters = Filters(since, until, _several(food), _several(design), retracted)
        ranking = self.rank(question, top, method, filters)
        answers = quote(self.index, ranking.question, ranking.rows, ranking.scores)
        answers.attrs["notes"] = ranking.notes
        return answers

    def rank(self, text: str, top: int, method: str, filters: Filters | None = None) -> Ranking:
        if method not in METHODS:
            raise InputError(f"'{method}' is not a search method; choose from: {', '.join(METHODS)}")
        if not 1 <= top <= MOST_ANSWERS:
            raise InputError(f"top must be between 1 and {MOST_ANSWERS:,}, not {top}")
        question = self.index.parse(text)
        if not question.terms.nnz:
            raise UnknownWordsError(self._explain_unknown(question))
        if method in ("sif", "wmd") and not question.words.nnz:
            raise UnknownWordsError(f"no word of the question is frequent enough to have a vector, as {method} needs")
        matching = self.index.holding(question.terms.indices)
        allowed, notes = (filters or Filters()).apply(self.index, matching)
        if question.unknown:
            notes.insert(0, f"Not in the corpus: {', '.join(question.unknown)}{self._suggestion(question) or '.'}")
        if (allowed & matching).any():
            rows, scores = self._rank(question, method, allowed, top)
        else:
            rows, scores = np.zeros(0, np.int64), np.zeros(0)
        return Ranking(question, rows, scores.astype(np.float64), notes)

    def _rank(self, question: Question, method: str, allowed: Bools, top: int) -> tuple[Int64s, Float32s | Float64s]:
        if method == "wmd":
            rows, distances = self._mover.nearest(question.words, top, allowed)
            return rows, 1 / (1 + distances)
        if method in ("hybrid", "hybrid-own"):
            encoded = self.encoded if method == "hybrid" else None
            candidates = hybrid.find_candidates(self.index, question, allowed, encoded, max(top, hybrid.POOL))
            scores = (hybrid.ENCODER_WEIGHTS if encoded else hybrid.OWN_WEIGHTS).score(candidates)
            best = np.argsort(-scores, kind="stable")[:top]
            return candidates.rows[best], scores[best]
        scores = self._score_all(question, method)
        rows = best_rows(scores, allowed & (scores != 0), top)
        return rows, scores[rows]

    def _score_all(self, question: Question, method: str) -> Float32s:
        index = self.index
        if method == "sif":
            return index.sif_vectors @ question.sif
        stems = question.terms.multiply(~index.is_concept).tocsr()
        stems.eliminate_zeros()
        if method == "bm25":
            return np.asarray(stems.data @ index.bm25[stems.indices])
        return np.asarray(index.tfidf @ tfidf_rows(stems, index.idf).toarray()[0])

    @cached_property
    def _mover(self) -> "WordMover":
        from veg2vec.search.wmd import WordMover  # POT and Numba take a second to import.

        return WordMover(self.index.words, self.index.unit_vectors)

    def _explain_unknown(self, question: Question) -> str:
        if not question.unknown:
            return "the question has no known word to search for, since common words and numbers are ignored"
        unknown = ", ".join(question.unknown[:_MOST_GUESSES])[:200]
        return f"the question has no known word: the corpus never uses {unknown}{self._suggestion(question)}"

    def _suggestion(self, question: Question) -> str:
        from rapidfuzz import distance, process

        unknown, scorer = question.unknown[:_MOST_GUESSES], distance.OSA.normalized_similarity
        alike = (process.extractOne(word, self.index.model.words, scorer=scorer, score_cutoff=0.75) for word in unknown)
        guesses = " ".join(match[0].replace("_", " ") for match in alike if match)
        return f"; did you mean '{guesses}'?" if guesses else ""


def _several(values: str | Sequence[str]) -> tuple[str, ...]:
    return (values,) if isinstance(values, str) else tuple(values)
