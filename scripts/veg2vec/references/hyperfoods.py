"""The HyperFoods table: foods, and the molecules in them that are predicted to fight cancer (CBMs)."""

from pathlib import Path

import pandas as pd

from veg2vec.errors import InputError
from veg2vec.tables.cells import as_numbers
from veg2vec.tables.reader import read_table


def read_hyperfoods(path: Path) -> pd.DataFrame:
    """One row per food, with `name`, `scientific_name`, `cbm_count` and a list of `molecules`."""
    table = read_table(
        path,
        {"name": ["common name", "food"], "molecules": ["CBM names", "CBMs"]},
        {"scientific_name": [], "cbm_count": ["number of CBMs"]},
    )
    # The published file spreads one cell of names over several rows, each but the last ending in a comma.
    continues = table["name"].shift(fill_value="").str.endswith(",") & (table["molecules"] == "")
    names = table["name"].groupby((~continues).cumsum()).agg(" ".join)
    foods = table[~continues].assign(name=names.to_numpy())
    if foods.empty:
        raise InputError(f"{path} lists no foods")
    molecules = foods["molecules"].map(lambda cell: [name for part in cell.split(";") if (name := part.strip())])
    return foods.assign(molecules=molecules, cbm_count=as_numbers(foods["cbm_count"]).fillna(molecules.map(len)))
