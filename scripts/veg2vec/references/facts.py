"""What the reference tables say about the lexicon's concepts, and the files under `references/`."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Self

import pandas as pd

MODEL_COMPILED = "model-compiled"


@dataclass(frozen=True)
class References:
    foods: pd.DataFrame
    contents: pd.DataFrame
    effects: pd.DataFrame
    matches: pd.DataFrame

    @property
    def known_contents(self) -> pd.DataFrame:
        """The published pairs of food and molecule, without the lexicon's own."""
        return self.contents[self.contents["source"] != MODEL_COMPILED]

    def save(self, folder: Path) -> None:
        for name, table in vars(self).items():
            table.to_parquet(folder / f"{name}.parquet", index=False)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(*(pd.read_parquet(folder / f"{field.name}.parquet") for field in fields(cls)))
