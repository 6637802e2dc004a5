"""Which abstracts and sentences name each term, for exact counts of co-mentions."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from veg2vec.analyses.vocabulary import OTHER, Vocabulary
from veg2vec.arrays import Bools, Int32s, Int64s
from veg2vec.mentions.index import Mentions
from veg2vec.text.joining import Joiner
from veg2vec.text.tokenized import TokenizedText


class Literature:
    """Covers every abstract that was read, whether or not it was kept for training."""

    def __init__(self, parts: Sequence[Mentions]) -> None:
        self.size = parts[0].corpus_size
        self._terms = pd.Index([term for part in parts for term in part.concepts], dtype="str")
        starts = np.cumsum([0, *(len(part.concepts) for part in parts[:-1])])
        self._codes = np.concatenate([part.codes + start for part, start in zip(parts, starts, strict=True)])
        self._rows = np.concatenate([part.rows for part in parts])
        within = np.concatenate([part.sentences for part in parts])
        self._sentences = np.unique(self._rows.astype(np.int64) << 32 | within, return_inverse=True)[1]

    @classmethod
    def load(cls, results: Path, vocabulary: Vocabulary) -> "Literature":
        """The text is read only for words outside the lexicon, which the mentions stage does not index."""
        parts = [Mentions.load(results / "mentions")]
        if words := vocabulary.of_kind(OTHER):
            parts += _find_words(TokenizedText.load(results / "text"), words)
        return cls(parts)

    def abstracts(self, terms: Sequence[str], chosen: Bools | None = None) -> Int64s:
        """How many abstracts, or how many of the `chosen` ones, name each term."""
        return np.asarray(self._incidence(self._rows, terms, chosen).sum(axis=0), np.int64)

    def co_mentions(
        self,
        terms: Sequence[str],
        others: Sequence[str],
        chosen: Bools | None = None,
        *,
        sentences: bool = False,
    ) -> Int64s:
        """Terms by others: the number of abstracts, or of sentences, that name both."""
        units = self._sentences if sentences else self._rows
        product = self._incidence(units, terms, chosen).T @ self._incidence(units, others, chosen)
        return np.asarray(product.toarray(), np.int64)

    def _incidence(self, units: Int32s | Int64s, terms: Sequence[str], chosen: Bools | None) -> csr_array:
        columns = pd.Index(list(terms), dtype="str").get_indexer(self._terms)[self._codes]
        used = columns >= 0 if chosen is None else (columns >= 0) & chosen[self._rows]
        entries = np.ones(used.sum(), bool), (units[used], columns[used])
        return csr_array(entries, shape=(units.max(initial=0) + 1, len(terms))).astype(np.int32)


def _find_words(text: TokenizedText, words: list[str]) -> list[Mentions]:
    """Terms that could overlap go in separate passes, so that "cell" still counts inside "cell cycle"."""
    passes: list[dict[str, list[str]]] = []
    for word in words:
        run = [word] if word in text.index else word.split("_")
        fitting = (runs for runs in passes if not any(run[0] in other or other[0] in run for other in runs.values()))
        if (runs := next(fitting, None)) is None:
            passes.append(runs := {})
        runs[word] = run
    found = []
    for runs in passes:
        phrases = [(run, word) for word, run in runs.items() if len(run) > 1]
        joined = Joiner(phrases).join(text) if phrases else text
        found.append(Mentions.find(replace(joined, concepts={word: word for word in runs if word in joined.index})))
    return found
