"""The compiled lexicon, and its files `concepts.parquet` and `names.parquet`."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import pandas as pd
import pyarrow.parquet as pq

from veg2vec.lexicon.spellings import plain_spelling


@dataclass(frozen=True)
class Lexicon:
    """`concepts` has a row per food, compound and effect; `names` has a row per token that names one."""

    concepts: pd.DataFrame
    names: pd.DataFrame

    @cached_property
    def kinds(self) -> dict[str, str]:
        """The kind of each concept."""
        return dict(zip(self.concepts["concept"], self.concepts["kind"], strict=True))

    @cached_property
    def token_concepts(self) -> dict[str, str]:
        """The concept that each name's token stands for."""
        names = self.names[self.names["role"] != "exception"]
        return dict(zip(names["token"], names["concept"], strict=True))

    @cached_property
    def token_kinds(self) -> dict[str, str]:
        """The kind of each name: that of its concept, or `species` for a scientific name."""
        species = self.names.loc[self.names["role"] == "species", "token"]
        kinds = {token: self.kinds[concept] for token, concept in self.token_concepts.items()}
        return kinds | dict.fromkeys(species, "species")

    def concept_named(self, name: str) -> str | None:
        """The concept that a typed name stands for, in any of its spellings and however ambiguous."""
        return self._spelling_concepts.get(plain_spelling(name))

    @cached_property
    def _spelling_concepts(self) -> dict[str, str]:
        names = self.names.loc[self.names["role"] != "exception", ["concept", "spellings"]]
        return {spelling: concept for concept, spellings in names.to_numpy() for spelling in spellings}

    def of_kind(self, kind: str) -> pd.DataFrame:
        return self.concepts[self.concepts["kind"] == kind]

    def save(self, folder: Path) -> None:
        self.concepts.to_parquet(folder / "concepts.parquet", index=False)
        self.names.to_parquet(folder / "names.parquet", index=False)

    @classmethod
    def load(cls, folder: Path) -> Self:
        concepts, names = (pq.ParquetFile(folder / f"{table}.parquet").read() for table in ("concepts", "names"))
        return cls(concepts.to_pandas(), names.to_pandas())
