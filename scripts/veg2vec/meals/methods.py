"""The methods that can code a meal, by name."""

from pathlib import Path

from veg2vec.errors import InputError
from veg2vec.meals.catalogue import Catalogue
from veg2vec.meals.files import NICKNAMES, RANKER, TAGGER
from veg2vec.meals.matching import WordMatcher, match_extents
from veg2vec.meals.ranker import Ranker
from veg2vec.meals.spans import Method
from veg2vec.meals.tagger import Tagger


def word_matching(catalogue: Catalogue) -> Method:
    return Method(
        "word-matching",
        lambda meals: [match_extents(words, catalogue) for words in meals],
        WordMatcher(catalogue).rank,
    )


def reranker(folder: Path, catalogue: Catalogue) -> Method:
    ranker = Ranker.load(folder / RANKER)
    if ranker.fingerprint != catalogue.fingerprint:
        raise InputError(f"{folder} was trained on another food database; run the meals target again")
    nicknames = frozenset((folder / NICKNAMES).read_text("utf-8").split())
    return Method("reranker", Tagger(folder / TAGGER, catalogue).locate, ranker.rank, nicknames)


def cnn(weights: Path, catalogue: Catalogue) -> Method:
    from veg2vec.meals.published.decoding import Decoder  # Needs the neural extra.

    decoder = Decoder.load(weights, catalogue)
    return Method("cnn", decoder.locate, decoder.rank)
