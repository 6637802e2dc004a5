"""Reads a user's table of items."""

from pathlib import Path

import pandas as pd

from veg2vec.errors import InputError
from veg2vec.tables.cells import MISSING
from veg2vec.tables.reader import read_table

MAX_ITEMS = 1_000_000


def read_items(path: Path, name_column: str, text_column: str) -> pd.DataFrame:
    """A distinct `item` name and a `text` for each row, indexed by line. A missing text is empty."""
    cells = read_table(path, {name_column: (), text_column: ()})
    if len(cells) > MAX_ITEMS:
        raise InputError(f"{path} has {len(cells):,} rows, which is past the limit of {MAX_ITEMS:,} items")
    names, texts = cells[name_column], cells[text_column]
    names = names.mask(names == "", "unnamed")
    while (repeated := names.duplicated()).any():
        names = names.mask(repeated, names + " (" + (names.groupby(names).cumcount() + 1).astype(str) + ")")
    return pd.DataFrame({"item": names, "text": texts.mask(texts.str.lower().isin(MISSING), "")})
