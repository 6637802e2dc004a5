"""What a token is indexed under: the stems of its words, and its concept if the lexicon names one."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Mapping, Sequence

import pyarrow as pa
import Stemmer

CONCEPT_MARK = "="


class TermColumns(Mapping[str, int]):
    """Finds a term by bisection, without reading the others. Stems come first, and both kinds are sorted."""

    def __init__(self, terms: pa.ChunkedArray) -> None:
        self._terms = terms

    def __getitem__(self, term: str) -> int:
        column = bisect_left(self._terms, _place(term), key=lambda stored: _place(stored.as_py()))
        if column == len(self) or self._terms[column].as_py() != term:
            raise KeyError(term)
        return column

    def __iter__(self) -> Iterator[str]:
        yield from self._terms.to_pylist()

    def __len__(self) -> int:
        return len(self._terms)


def concept_term(concept: str) -> str:
    return CONCEPT_MARK + concept


def token_terms(tokens: Sequence[str], concepts: Mapping[str, str], stop_words: Collection[str]) -> list[list[str]]:
    """The terms of each token. Stop words, numbers and markers have none."""
    stemmer = Stemmer.Stemmer("english", maxCacheSize=0)
    terms = [stemmer.stemWords(_words(token, stop_words)) for token in tokens]
    for token, own in zip(tokens, terms, strict=True):
        if token in concepts:
            own.append(concept_term(concepts[token]))
    return terms


def _place(term: str) -> tuple[bool, str]:
    return term.startswith(CONCEPT_MARK), term


def _words(token: str, stop_words: Collection[str]) -> list[str]:
    words = []
    for word in token.lower().split("_"):
        if word[:1].isalnum():
            parts = word.split("-")
            # The closed form lets "SARS-CoV2" meet "SARS-CoV-2", and tells "IL-6" from "IL-10".
            words += parts if len(parts) == 1 else [*parts, "".join(parts)]
    return [word for word in words if word and word not in stop_words]
