"""Answers "a is to b as c is to what?"."""

import numpy as np

from veg2vec.arrays import Bools, Float32s, Int64s

_CANDIDATES_PER_BLOCK = 2048
_QUESTIONS_PER_BLOCK = 32  # With the candidates above, the temporaries stay in the CPU's cache.


def analogy_scores(to_a: Float32s, to_b: Float32s, to_c: Float32s, method: str) -> Float32s:
    """Combine candidates' cosines to the three given words (Levy and Goldberg, 2014)."""
    if method == "3cosadd":
        return to_b + to_c - to_a
    return (to_b + 1) * (to_c + 1) / (2 * to_a + 2.000004)


def answered_correctly(unit_vectors: Float32s, questions: Int64s, candidates: Int64s, method: str) -> Bools:
    """Whether d outscores every other candidate, a, b and c aside. A question is a row of four word indices."""
    to_answer = np.einsum("qwd,qd->wq", unit_vectors[questions[:, :3]], unit_vectors[questions[:, 3]])
    to_beat = analogy_scores(to_answer[0], to_answer[1], to_answer[2], method)
    places = np.full(len(unit_vectors), -1)
    places[candidates] = np.arange(len(candidates))

    # Most wrong answers are common words, which come first, so lost questions drop out early.
    unbeaten = np.ones(len(questions), np.bool_)
    for start in range(0, len(candidates), _CANDIDATES_PER_BLOCK):
        if not len(open_questions := np.flatnonzero(unbeaten)):
            break
        words, slots = np.unique(questions[open_questions, :3], return_inverse=True)
        cosines = unit_vectors[words] @ unit_vectors[candidates[start : start + _CANDIDATES_PER_BLOCK]].T
        for first in range(0, len(open_questions), _QUESTIONS_PER_BLOCK):
            rows = open_questions[first : first + _QUESTIONS_PER_BLOCK]
            a, b, c = slots[first : first + _QUESTIONS_PER_BLOCK].T
            scores = analogy_scores(cosines[a], cosines[b], cosines[c], method)
            columns = places[questions[rows]] - start
            in_block = (columns >= 0) & (columns < scores.shape[1])
            scores[np.nonzero(in_block)[0], columns[in_block]] = -np.inf
            unbeaten[rows] = scores.max(axis=1) < to_beat[rows]
    return unbeaten
