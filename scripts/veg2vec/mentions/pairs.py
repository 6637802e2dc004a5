"""How often, and since when, two concepts share an abstract."""

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, triu

from veg2vec.arrays import Bools, Float64s, Int64s
from veg2vec.mentions.index import Mentions

Pairs = tuple[Int64s, Int64s]
"""Two equally long arrays of concept codes."""


def co_mentions(incidence: csr_array) -> csr_array:
    """Concepts by concepts: the abstracts that name both, with each concept's own count on the diagonal."""
    return csr_array(incidence.T @ incidence)


def count_pairs(mentions: Mentions, years: Float64s, kept: Bools) -> pd.DataFrame:
    """One row per pair that shares any abstract, with `concept` before `other` in the alphabet."""
    anywhere = triu(co_mentions(mentions.incidence), k=1, format="csr").sorted_indices().tocoo()
    abstracts = _count(mentions, kept, anywhere.coords)
    concepts = pd.array(mentions.concepts, "str")
    return pd.DataFrame(
        {
            "concept": concepts[anywhere.row],
            "other": concepts[anywhere.col],
            "abstracts": abstracts.astype(np.int32),
            "first_year": pd.Series(first_years(mentions, years, kept, anywhere.coords)).astype("Int32"),
            "dropped_abstracts": (anywhere.data - abstracts).astype(np.int32),
        }
    )


def first_years(mentions: Mentions, years: Float64s, chosen: Bools, pairs: Pairs) -> Float64s:
    """When each pair first shares one of the chosen abstracts, or NaN if it shares none that is dated."""
    first = np.full(len(pairs[0]), np.nan)
    for year in np.unique(years[chosen & ~np.isnan(years)])[::-1]:
        first[_count(mentions, chosen & (years == year), pairs) > 0] = year
    return first


def _count(mentions: Mentions, chosen: Bools, pairs: Pairs) -> Float64s:
    if not len(pairs[0]):
        return np.zeros(0)  # SciPy answers an empty index with a sparse array.
    return np.asarray(co_mentions(mentions.incidence[chosen]).sorted_indices()[pairs], np.float64)
