"""Typos, corrected towards the database's words."""

from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from veg2vec.meals.catalogue import Catalogue
from veg2vec.meals.english import NUMBERS, UNITS, is_content, is_measured, word_frequencies
from veg2vec.meals.spans import Words
from veg2vec.meals.words import normalise

_MIN_LETTERS = 4
_LETTERS_FOR_TWO_SLIPS = 7
_RAREST_ENGLISH = 100


class Speller:
    def __init__(self, catalogue: Catalogue, nicknames: frozenset[str]) -> None:
        self._catalogue = catalogue
        self._correct_as_typed = {*catalogue.foods_with, *nicknames}
        self._targets = sorted(word for word in {*catalogue.foods_with, *UNITS, *NUMBERS} if word.isalpha())
        self._nearest = lru_cache(maxsize=1 << 16)(self._find_nearest)

    def correct(self, words: Words) -> list[str]:
        return [word if word in self._correct_as_typed else self._correct(words, at) for at, word in enumerate(words)]

    def _correct(self, words: Words, at: int) -> str:
        """English stays, so "better" is never butter, unless it is measured out: "a slice of bred"."""
        word = words[at]
        if len(word) < _MIN_LETTERS or not is_content(word) or word in self._catalogue.compounds:
            return word
        is_english = _is_english(word)
        if is_english and (not is_measured(words, at) or any(map(is_content, words[at + 1 : at + 2]))):
            return word
        return self._nearest(word, is_english)

    def _find_nearest(self, word: str, is_english: bool) -> str:
        slips = 1 if is_english or len(word) < _LETTERS_FOR_TWO_SLIPS else 2
        near = process.extract(word, self._targets, scorer=OSA.distance, score_cutoff=slips, limit=None)
        names, foods_with = self._catalogue.names, self._catalogue.foods_with
        # Few people miss the first letter, and a slip that spells another word is mostly a lost letter.
        options = [
            (distance, target not in names, -len(foods_with.get(target, ())), target)
            for target, distance, _ in near
            if target[0] == word[0] and (not is_english or len(target) > len(word)) and self._is_likely(word, target)
        ]
        return min(options)[-1] if options else word

    def _is_likely(self, word: str, target: str) -> bool:
        """A short word is one slip from many rare ones, as "guac" is from guar."""
        return len(word) > _MIN_LETTERS or target in self._catalogue.heads or target not in self._catalogue.names


def _is_english(word: str) -> bool:
    """Whether English has a word with this normal form."""
    spellings = (word, word + "s", word[:-1] + "ie")
    return any(word_frequencies().get(form, 0) >= _RAREST_ENGLISH and normalise(form) == word for form in spellings)
