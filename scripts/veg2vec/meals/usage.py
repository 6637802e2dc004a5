"""How likely people are to use each term for each food.

Three estimates back off to one another: the food's own logs, the logs of foods with similar
descriptions, and the description alone. The last two reach foods that nobody logged.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from veg2vec.arrays import Float32s, Int32s, Int64s
from veg2vec.meals.terms import Kind, Place

ESTIMATES = 3
# Each is the number of spans that weigh as much as the estimate below.
_PLACE_PRIOR = 3.0
_NEIGHBOUR_PRIOR = 4.0
_OWN_PRIOR = 8.0
_STRAY_NAME_SHARE = 0.05
_MIN_BORROWED = 0.05
_MAX_RATE = 0.98


@dataclass(frozen=True)
class Usage:
    """The pairs of term and food that have any evidence, as a sparse term-by-food table.

    Row i + 1 of `values` belongs to pair i, and row 0 to every other pair. Its columns are, for each
    estimate, what saying the term adds to `unseen`; for each estimate, the pair's share of `silence`;
    and whether the description has the term.
    """

    starts: Int32s
    foods: Int32s
    values: Float32s
    search_weights: Float32s
    unseen: Float32s
    """Foods by estimates: the log odds of a term that was never used for the food, against chance."""
    silence: Float32s
    """Foods by estimates: the log probability that nothing in the description is said."""
    counts: Float32s
    """Foods by two: the food's number of spans, and the mean number of its neighbours."""

    def table(self, entries: Float32s | Int64s) -> sparse.csr_array:
        return sparse.csr_array((entries, self.foods, self.starts), (len(self.starts) - 1, len(self.counts)))


def estimate_usage(spans: sparse.csr_array, foods: Int64s, codes: sparse.csr_array, similar: sparse.csr_array) -> Usage:
    """Count the terms of spans that name `foods`, given the matrix of `description_terms`."""
    food_count, term_count = codes.shape
    ones = np.ones(len(foods), np.float32)
    labels = sparse.csr_array((ones, (foods, np.arange(len(foods)))), (food_count, len(foods)))
    said, logged = labels @ spans.sign(), labels.sum(axis=1)
    described, logged_nearby = codes.sign(), similar @ logged
    said_nearby, offered_nearby = _borrow(said, logged, described, similar)

    table = sparse.csr_array((described + said + said_nearby).T).sorted_indices()
    food, term = table.indices, np.repeat(np.arange(term_count), np.diff(table.indptr))
    code, own, nearby, offered = (
        matrix.sorted_indices()[food, term] for matrix in (codes, said, said_nearby, offered_nearby)
    )
    in_description = code > 0
    is_context = spans.max(axis=0).toarray() >= Kind.NEARBY
    chance = ((said.sum(axis=0) + 0.5) / (len(foods) + 1) * np.where(is_context, 1, _STRAY_NAME_SHARE))[term]
    by_description = chance.copy()
    by_description[in_description] = _rates_by_place(
        *(column[in_description] for column in (term, code, own, logged[food]))
    )
    trials = np.where(in_description, offered, logged_nearby[food])
    by_neighbours = (nearby + _NEIGHBOUR_PRIOR * by_description) / (trials + _NEIGHBOUR_PRIOR)
    by_logs = (own + _OWN_PRIOR * by_neighbours) / (logged[food] + _OWN_PRIOR)
    rates = np.column_stack([by_description, by_neighbours, by_logs])

    can_be_missed = in_description & (code < Kind.PREFIX * len(Place))
    silences = np.log1p(-np.minimum(rates, _MAX_RATE)) * can_be_missed[:, None]
    doubts = np.column_stack([np.zeros(food_count), logged_nearby / _NEIGHBOUR_PRIOR, logged / _OWN_PRIOR])
    unseen = -np.log1p(doubts).cumsum(axis=1)
    odds = np.log(rates / chance[:, None])
    values = np.column_stack([odds - unseen[food], silences, in_description])
    return Usage(
        starts=table.indptr.astype(np.int32),
        foods=food.astype(np.int32),
        values=np.pad(values.astype(np.float32), ((1, 0), (0, 0))),
        search_weights=(odds[:, -1].clip(0) - silences[:, -1]).astype(np.float32),
        unseen=unseen.astype(np.float32),
        silence=np.column_stack([np.bincount(food, s, food_count) for s in silences.T]).astype(np.float32),
        counts=np.column_stack([logged, logged_nearby]).astype(np.float32),
    )


def _borrow(
    said: sparse.csr_array, logged: Float32s, described: sparse.csr_array, similar: sparse.csr_array
) -> tuple[sparse.csr_array, sparse.csr_array]:
    """How often a food's neighbours had each term said, and how often they offered a described one.

    A word that was read off one description says nothing of a neighbour whose description lacks it.
    """
    read_off = said * described
    volunteered = similar @ (said - read_off)
    volunteered = volunteered * (volunteered > _MIN_BORROWED)
    borrowed = (similar @ read_off) * described + volunteered - volunteered * described
    return borrowed, (similar @ (sparse.diags_array(logged) @ described)) * described


def _rates_by_place(term: Int64s, code: Float32s, said: Float32s, offered: Float32s) -> Float32s:
    """How often a term is said when it has this place in a description, smoothed towards the place."""
    place = code.astype(np.int64)
    by_place = (np.bincount(place, said) + 0.5) / (np.bincount(place, offered) + 2)
    _, group = np.unique(term * len(by_place) + place, return_inverse=True)
    said_in_group, offered_in_group = np.bincount(group, said)[group], np.bincount(group, offered)[group]
    return np.asarray((said_in_group + _PLACE_PRIOR * by_place[place]) / (offered_in_group + _PLACE_PRIOR))
