"""Find which words name each logged food, given only the list of a meal's foods.

IBM Model 1 learns how the words of descriptions translate into the words of meals, and the
finite-state decoder turns its odds into one span for each food.
"""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from scipy import sparse

from veg2vec.arrays import Float64s
from veg2vec.meals.catalogue import Catalogue
from veg2vec.meals.english import is_content
from veg2vec.meals.spans import LabelledMeal, LoggedMeal
from veg2vec.meals.terms import number_terms, word_matrix
from veg2vec.meals.viterbi import place_foods

_ITERATIONS = 6
_COPY_SHARE = 0.5
# Loggers sometimes pick the wrong food, and its words are a food's words all the same.
_WRONG_FOOD_SHARE = 0.01
_GAP_COST = 2.5
_DESCRIBED_GAP_COST = 0.5


def align(meals: Sequence[LoggedMeal], catalogue: Catalogue) -> list[LabelledMeal]:
    """Label each meal's spans. A food that the text never names gets none."""
    content = [np.array([is_content(word) for word in meal.words], np.bool_) for meal in meals]
    odds = _log_odds(meals, catalogue)
    labelled, offset = [], 0
    for meal, can_bound in zip(meals, content, strict=True):
        gains = np.empty((len(meal.words), len(meal.foods)), np.float32)
        size = int(can_bound.sum()) * len(meal.foods)
        gains[can_bound] = odds[offset : offset + size].reshape(-1, len(meal.foods))
        offset += size
        for position in np.flatnonzero(~can_bound).tolist():
            word = meal.words[position]
            described = catalogue.foods_with.get(word, ())
            gains[position] = [-_DESCRIBED_GAP_COST if food in described else -_GAP_COST for food in meal.foods]
        labelled.append(place_foods(meal, gains, can_bound))
    return labelled


def _log_odds(meals: Sequence[LoggedMeal], catalogue: Catalogue) -> Float64s:
    """For each content word of each meal, and each of its foods: that food against Other."""
    spoken = [list(filter(is_content, meal.words)) for meal in meals]
    options = [np.tile(meal.foods, len(words)) for meal, words in zip(meals, spoken, strict=True)]
    logged, option_foods = np.unique(np.concatenate(options), return_inverse=True)
    described = [catalogue.descriptions[food].words for food in logged]
    vocabulary = number_terms(chain(*described, *spoken))
    sources = _shares(word_matrix(described, vocabulary))
    tokens = np.array([vocabulary[word] for word in chain(*spoken)])
    choices = np.repeat([len(meal.foods) for meal in meals], [len(words) for words in spoken])
    option_tokens = np.repeat(np.arange(len(tokens)), choices)
    option_words = tokens[option_tokens]
    pairs = (option_foods, option_words)

    copied = sources.sorted_indices()[pairs]
    counts = np.bincount(tokens, minlength=len(vocabulary))
    other = counts / counts.sum()
    translations = sources.T @ sparse.csr_array((copied + 0.01, pairs), sources.shape)
    for _ in range(_ITERATIONS):
        translations = _shares(translations)
        translated = sparse.csr_array(sources @ translations).sorted_indices()[pairs]
        likelihood = _COPY_SHARE * copied + (1 - _COPY_SHARE) * translated
        total = np.bincount(option_tokens, likelihood) + other[tokens]
        translations *= sources.T @ sparse.csr_array((1 / total[option_tokens], pairs), sources.shape)
        left_over = np.bincount(tokens, other[tokens] / total, len(vocabulary))
        other = (left_over + 0.1) / left_over.sum()
    any_food = (counts - left_over).clip(1e-6) / (counts - left_over).sum()
    return np.asarray(np.log((likelihood + _WRONG_FOOD_SHARE * any_food[option_words]) / other[option_words]))


def _shares(matrix: sparse.csr_array) -> sparse.csr_array:
    return sparse.csr_array(sparse.diags_array(1 / np.maximum(matrix.sum(axis=1), 1e-9)) @ matrix)
