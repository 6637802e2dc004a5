"""Tables that are saved and loaded together."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Self

import pandas as pd


@dataclass(frozen=True)
class Bundle:
    """Each field of a subclass is a table, kept in a Parquet file of that name."""

    def save(self, folder: Path) -> None:
        for name, table in vars(self).items():
            table.to_parquet(folder / f"{name}.parquet", index=False)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(*(pd.read_parquet(folder / f"{field.name}.parquet") for field in fields(cls)))
