"""Word matching, which needs no training: spans by rule, foods by TF-IDF lookup."""

from collections.abc import Sequence
from itertools import chain

from scipy import sparse
from scipy.special import softmax

from veg2vec.meals.catalogue import Catalogue
from veg2vec.meals.english import is_content
from veg2vec.meals.similarity import best_columns, description_vectors, rarity, unit_rows
from veg2vec.meals.spans import Candidates, Extent, Extents, Words, named_words
from veg2vec.meals.terms import Kind, description_terms, name_terms, number_terms, term_matrix

_KIND_WEIGHTS = {Kind.WORD: 1.0, Kind.PAIR: 0.3, Kind.PREFIX: 0.3}
_SHARPNESS = 15.0
SHAPES = frozenset({"clove", "stick", "loaf", "bar", "fillet", "leaf", "roll", "ball", "pod", "cone"})
DISHES = frozenset({"salad", "sandwich", "smoothy"})
_DRESSINGS = frozenset({"no", "dressing", "ranch", "vinaigrette", "oil"})
_MADE_OF = frozenset({"with", "of", "made", "using", "consisting", "composed", "containing", "out", "on"})


class WordMatcher:
    def __init__(self, catalogue: Catalogue) -> None:
        described = [description_terms(description) for description in catalogue.descriptions]
        self._columns = number_terms(chain(*described))
        codes = term_matrix(described, self._columns)
        self._rarity = sparse.diags_array(rarity(codes))
        self._foods = sparse.csr_array(description_vectors(codes, _KIND_WEIGHTS).T)

    def rank(self, meals: Sequence[Words], extents: Extents) -> Candidates:
        rows = [
            {term: _KIND_WEIGHTS[Kind(kind)] for term, kind in name_terms(words).items()}
            for words in named_words(meals, extents)
        ]
        spans = unit_rows(term_matrix(rows, self._columns) @ self._rarity)
        foods, cosines = best_columns(
            lambda block: (spans[block] @ self._foods).toarray(), len(rows), self._foods.shape[1]
        )
        return Candidates(foods, softmax(_SHARPNESS * cosines, axis=1))


def match_extents(words: Words, catalogue: Catalogue) -> list[Extent]:
    """The longest runs of words that belong to one description, and that name a food."""
    extents, start = [], 0
    while start < len(words):
        end = _run_end(words, start, catalogue)
        is_heading = end == start + 1 and words[start] in DISHES and is_spelled_out(words, end)
        if catalogue.names_food(words[start:end]) and not is_heading and not is_measure(words, (start, end)):
            extents.append((start, end))
        start = end
    return extents


def is_spelled_out(words: Words, end: int) -> bool:
    """Whether a dish's foods follow it, as in "a salad with kale"."""
    is_only_dressed = not _DRESSINGS.isdisjoint(words[end + 1 : end + 3])
    return end < len(words) and words[end] in _MADE_OF and not is_only_dressed


def is_measure(words: Words, extent: Extent) -> bool:
    """Whether the extent is like the "cloves" of "cloves of garlic"."""
    start, end = extent
    beside = (*words[max(start - 1, 0) : start], *words[end : end + 1])
    return end == start + 1 and words[start] in SHAPES and ("of" in words[end : end + 1] or "garlic" in beside)


def _run_end(words: Words, start: int, catalogue: Catalogue) -> int:
    end = start + 1
    foods = catalogue.foods_with.get(words[start]) if is_content(words[start]) else None
    while foods and end < len(words):
        is_link = words[end] in {"and", "of"} and tuple(words[end - 1 : end + 2]) in catalogue.phrases
        last = end + is_link
        if last == len(words) or not is_content(words[last]):
            break
        if foods := foods & catalogue.foods_with.get(words[last], set()):
            end = last + 1
    return end
