"""What a token is indexed under: the stems of its words, and its concept if the lexicon names one."""

from collections.abc import Collection

import Stemmer

from veg2vec.text.tokenized import TokenizedText

CONCEPT_MARK = "="


def concept_term(concept: str) -> str:
    return CONCEPT_MARK + concept


def token_terms(text: TokenizedText, stop_words: Collection[str]) -> list[list[str]]:
    """The terms of each token in the text's vocabulary. Stop words, numbers and markers have none."""
    stemmer = Stemmer.Stemmer("english", maxCacheSize=0)
    terms = [stemmer.stemWords(_words(token, stop_words)) for token in text.words]
    for token, concept in text.concepts.items():
        if token in text.index:
            terms[text.index[token]].append(concept_term(concept))
    return terms


def _words(token: str, stop_words: Collection[str]) -> list[str]:
    words = []
    for word in token.lower().split("_"):
        if word[:1].isalnum():
            parts = word.split("-")
            # The closed form lets "SARS-CoV2" meet "SARS-CoV-2", and tells "IL-6" from "IL-10".
            words += parts if len(parts) == 1 else [*parts, "".join(parts)]
    return [word for word in words if word and word not in stop_words]
