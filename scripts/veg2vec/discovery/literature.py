"""A slice's kept abstracts, reduced to the concepts that they name."""

from functools import cached_property

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from veg2vec.arrays import Bools, Float32s, Float64s
from veg2vec.discovery.links import Link
from veg2vec.lexicon.model import Lexicon
from veg2vec.mentions.index import Mentions
from veg2vec.mentions.pairs import co_mentions

HALF_LIFE_YEARS = 4


def last_year(years: Float64s) -> int | None:
    """The year in which a corpus ends. The latest 1% do not count, being early prints or misprints."""
    dated = years[~np.isnan(years)]
    return int(np.quantile(dated, 0.99, method="higher")) if len(dated) else None


class Literature:
    """Every array over concepts follows `concepts`, the lexicon's rows for those that occur."""

    def __init__(self, mentions: Mentions, years: Float64s, lexicon: Lexicon) -> None:
        self.concepts: pd.DataFrame = lexicon.concepts.set_index("concept").loc[mentions.concepts]
        self.incidence: csr_array = mentions.incidence
        self.abstracts: Float32s = self.incidence.sum(axis=0)
        self._years = years

    @cached_property
    def shared(self) -> Float32s:
        """Concepts by concepts: the abstracts that two different concepts share."""
        shared: Float32s = co_mentions(self.incidence).toarray()
        np.fill_diagonal(shared, 0)
        return shared

    @cached_property
    def recency(self) -> Float32s:
        """Each abstract's weight, which halves with age. An undated one gets the mean."""
        end = last_year(self._years)
        if end is None:
            return np.ones(len(self._years), np.float32)
        weights = 0.5 ** ((end - self._years).clip(min=0) / HALF_LIFE_YEARS)
        return np.asarray(np.nan_to_num(weights, nan=np.nanmean(weights)), np.float32)

    def of_kinds(self, *kinds: str) -> Bools:
        return self.concepts["kind"].isin(kinds).to_numpy()

    def linking_abstracts(self, link: Link) -> int:
        """How many abstracts make a link of this kind, among those that name a plant and so can be kept."""
        sides = self.of_kinds(*link.subjects), self.of_kinds(link.target), self.concepts["plant_derived"].to_numpy()
        return int(np.all([self.incidence @ side for side in sides], axis=0).sum())
