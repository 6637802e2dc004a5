"""How often, and since when, each two concepts share an abstract."""

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, triu

from veg2vec.arrays import Bools, Float64s
from veg2vec.mentions.index import Mentions


def co_mentions(incidence: csr_array) -> csr_array:
    """Concepts by concepts: the abstracts that name both, with each concept's own count on the diagonal."""
    return csr_array(incidence.T @ incidence)


def count_pairs(mentions: Mentions, years: Float64s, kept: Bools) -> pd.DataFrame:
    """One row per pair that shares any abstract, with `concept` before `other` in the alphabet."""
    anywhere = triu(co_mentions(mentions.incidence), k=1, format="csr").sorted_indices().tocoo()

    def count_in(chosen: Bools) -> Float64s:
        if not anywhere.nnz:
            return np.zeros(0)
        return np.asarray(co_mentions(mentions.incidence[chosen])[anywhere.row, anywhere.col], np.float64)

    first_year = np.full(anywhere.nnz, np.nan)
    for year in np.unique(years[kept & ~np.isnan(years)])[::-1]:
        first_year[count_in(kept & (years == year)) > 0] = year
    abstracts = count_in(kept)
    concepts = pd.array(mentions.concepts, "str")
    return pd.DataFrame(
        {
            "concept": concepts[anywhere.row],
            "other": concepts[anywhere.col],
            "abstracts": abstracts.astype(np.int32),
            "first_year": pd.array(first_year, "Int32"),
            "dropped_abstracts": (anywhere.data - abstracts).astype(np.int32),
        }
    )
