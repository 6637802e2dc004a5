"""What the literature said after a cutoff."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
import pyarrow.compute as pc
import pyarrow.parquet as pq

from veg2vec.arrays import Bools, Float64s
from veg2vec.discovery.literature import last_year
from veg2vec.mentions.index import Mentions
from veg2vec.mentions.pairs import first_years
from veg2vec.mentions.papers import years_of

FULL_YEAR = 2 / 3
"""A last year with less than this share of the previous year's abstracts was cut short."""


def last_full_year(years: Float64s) -> int | None:
    """A year that a download covers only in part would close a horizon before its hits are in."""
    end = last_year(years)
    if end is not None and np.sum(years == end) < FULL_YEAR * np.sum(years == end - 1):
        return end - 1
    return end


@dataclass(frozen=True)
class Hindsight:
    """The mentions as one slice knows them: only the abstracts that it `kept` can make a hit."""

    mentions: Mentions
    years: Float64s
    kept: Bools
    last_year: int | None

    @classmethod
    def of_slice(cls, mentions: Path, slice_folder: Path) -> Self:
        papers = pq.ParquetFile(mentions / "papers.parquet").read(["id", "year"])
        kept_ids = pq.ParquetFile(slice_folder / "kept.parquet").read()["id"].combine_chunks()
        years, kept = years_of(papers), np.asarray(pc.is_in(papers["id"], kept_ids))
        return cls(Mentions.load(mentions), years, kept, last_year(years[kept]))

    @classmethod
    def of_today(cls, mentions: Path) -> Self:
        papers = pq.ParquetFile(mentions / "papers.parquet").read(["kept", "year"])
        years, kept = years_of(papers), papers["kept"].to_numpy()
        return cls(Mentions.load(mentions), years, kept, last_full_year(years[kept]))

    def reaches(self, year: int) -> bool:
        return self.last_year is not None and self.last_year >= year

    def waits(self, pairs: pd.DataFrame, cutoff: int) -> Float64s:
        """Years from the cutoff until each `subject` and `target` share an abstract, or NaN if they never do."""
        concepts = pd.Index(self.mentions.concepts)
        codes = concepts.get_indexer(pd.Index(pairs["subject"])), concepts.get_indexer(pd.Index(pairs["target"]))
        return first_years(self.mentions, self.years, self.kept & (self.years > cutoff), codes) - cutoff
