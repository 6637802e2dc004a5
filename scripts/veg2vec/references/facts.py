"""What the reference tables say about the lexicon's concepts, and the files under `references/`."""

from dataclasses import dataclass

import pandas as pd

from veg2vec.tables.bundle import Bundle

MODEL_COMPILED = "model-compiled"


@dataclass(frozen=True)
class References(Bundle):
    foods: pd.DataFrame
    contents: pd.DataFrame
    effects: pd.DataFrame
    matches: pd.DataFrame

    @property
    def known_contents(self) -> pd.DataFrame:
        """The published pairs of food and molecule, without the lexicon's own."""
        return self.contents[self.contents["source"] != MODEL_COMPILED]
