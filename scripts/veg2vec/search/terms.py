"""What a token is indexed under: the stems of its words, and its concept if the lexicon names one."""

from collections.abc import Collection, Mapping, Sequence

import Stemmer

CONCEPT_MARK = "="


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


def _words(token: str, stop_words: Collection[str]) -> list[str]:
    words = []
    for word in token.lower().split("_"):
        if word[:1].isalnum():
            parts = word.split("-")
            # The closed form lets "SARS-CoV2" meet "SARS-CoV-2", and tells "IL-6" from "IL-10".
            words += parts if len(parts) == 1 else [*parts, "".join(parts)]
    return [word for word in words if word and word not in stop_words]
