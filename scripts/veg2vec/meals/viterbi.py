"""Finite-state decoding of per-word scores into spans, each a food or Other."""

import numpy as np
from numba import njit

from veg2vec.arrays import Bools, Float32s, Int64s
from veg2vec.meals.spans import LabelledMeal, LoggedMeal


def place_foods(meal: LoggedMeal, gains: Float32s, can_bound: Bools) -> LabelledMeal:
    """Give each logged food at most one span, so that the words' gains over Other sum highest.

    `gains` is words by the meal's foods. Spans begin and end only where `can_bound` is true.
    """
    path = _best_subset_path(gains, can_bound)
    placed = sorted(
        (int(words[0]), int(words[-1]) + 1, food)
        for column, food in enumerate(meal.foods)
        if len(words := np.flatnonzero(path == column))
    )
    return LabelledMeal(meal.words, [row[:2] for row in placed], [row[2] for row in placed])


@njit(cache=True)
def _best_subset_path(gains: Float32s, can_bound: Bools) -> Int64s:
    """A state is the set of foods begun and the current food; `other` stands for none."""
    length, other = gains.shape
    best = np.full((length + 2, 1 << other, other + 1), -np.inf, np.float32)
    came_from = np.zeros(best.shape, np.int64)
    best[0, 0, other] = 0.0
    # One step past the last word closes a span that is still open.
    for word in range(length + 1):
        for used in range(1 << other):
            free = int(np.argmax(best[word, used])) if word and can_bound[word - 1] else other
            best[word + 1, used, other] = best[word, used, free]
            came_from[word + 1, used, other] = free
            for food in range(other if word < length else 0):
                source = food if used >> food & 1 else free
                target = used | 1 << food
                score = best[word, used, source] + gains[word, food]
                if (source == food or can_bound[word]) and score > best[word + 1, target, food]:
                    best[word + 1, target, food] = score
                    came_from[word + 1, target, food] = source
    path = np.empty(length + 1, np.int64)
    used, state = int(np.argmax(best[-1, :, other])), other
    for word in range(length, -1, -1):
        path[word] = state
        previous = int(came_from[word + 1, used, state])
        if state not in (other, previous):
            used ^= 1 << state
        state = previous
    return path[:-1]


@njit(cache=True)
def best_path(gains: Float32s, opening_cost: float) -> Int64s:
    """Each word's column of `gains`, or -1 for Other, when every new span has a cost."""
    length, foods = gains.shape
    best = np.full((length + 1, foods + 1), -np.inf, np.float32)
    best[0, foods] = 0.0
    for word in range(length):
        leader = best[word].max()
        best[word + 1, :foods] = np.maximum(best[word, :foods], leader - opening_cost) + gains[word]
        best[word + 1, foods] = leader
    path = np.empty(length, np.int64)
    state = int(np.argmax(best[length]))
    for word in range(length - 1, -1, -1):
        path[word] = -1 if state == foods else state
        if state == foods or best[word, state] < best[word].max() - opening_cost:
            state = int(np.argmax(best[word]))
    return path
