"""The object that `veg2vec.load` returns."""

from functools import cached_property
from os import PathLike
from pathlib import Path

import pandas as pd

from veg2vec.api.neighbours import analogy_answers, similar_words
from veg2vec.errors import InputError
from veg2vec.evaluate.selected import SelectedModel


class Results:
    """Each query loads what it needs on first use, and returns a DataFrame."""

    def __init__(self, folder: str | PathLike[str]) -> None:
        self.folder = Path(folder).expanduser().resolve()
        if not self.folder.is_dir():
            raise InputError(f"There is no results folder at {self.folder}; run the workflow first.")

    @cached_property
    def model(self) -> SelectedModel:
        return SelectedModel(self.folder)

    def table(self, name: str) -> pd.DataFrame:
        """Any output table, such as `discovery/hypotheses`."""
        path = self.folder / f"{name.removesuffix('.parquet')}.parquet"
        if not path.exists():
            raise InputError(f"{self.folder} has no table {name!r}; results/README.md lists the tables.")
        return pd.read_parquet(path)

    def similar(
        self, term: str, top: int = 10, kind: str | None = None, min_count: int | None = None
    ) -> pd.DataFrame:
        """The nearest words. `kind` is food, species, compound or effect.

        Rare words other than the lexicon's names are left out, unless `min_count` sets another limit.
        """
        return similar_words(self.model, term, top, kind, min_count)

    def analogy(
        self, a: str, b: str, c: str, top: int = 10, kind: str | None = None, min_count: int | None = None
    ) -> pd.DataFrame:
        """`a` is to `b` as `c` is to what?"""
        return analogy_answers(self.model, a, b, c, top, kind, min_count)
