"""What the literature said after a cutoff."""

from dataclasses import dataclass
from functools import cached_property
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


@dataclass(frozen=True)
class Hindsight:
    """The mentions as one slice knows them: only the abstracts that it `kept` can make a hit."""

    mentions: Mentions
    years: Float64s
    kept: Bools

    @classmethod
    def of_slice(cls, mentions: Path, slice_folder: Path) -> Self:
        papers = pq.ParquetFile(mentions / "papers.parquet").read(["id", "year"])
        kept_ids = pq.ParquetFile(slice_folder / "kept.parquet").read()["id"].combine_chunks()
        return cls(Mentions.load(mentions), years_of(papers), np.asarray(pc.is_in(papers["id"], kept_ids)))

    @classmethod
    def of_today(cls, mentions: Path) -> Self:
        papers = pq.ParquetFile(mentions / "papers.parquet").read(["kept", "year"])
        return cls(Mentions.load(mentions), years_of(papers), papers["kept"].to_numpy())

    @cached_property
    def last_year(self) -> int | None:
        return last_year(self.years[self.kept])

    def reaches(self, year: int) -> bool:
        return self.last_year is not None and self.last_year >= year

    def waits(self, pairs: pd.DataFrame, cutoff: int) -> Float64s:
        """Years from the cutoff until each `subject` and `target` share an abstract, or NaN if they never do."""
        concepts = pd.Index(self.mentions.concepts)
        codes = concepts.get_indexer(pd.Index(pairs["subject"])), concepts.get_indexer(pd.Index(pairs["target"]))
        return first_years(self.mentions, self.years, self.kept & (self.years > cutoff), codes) - cutoff
