"""The query behind `veg2vec similar --items`."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.parquet as pq

from veg2vec.arrays import Float32s, Float64s
from veg2vec.embeddings import unit_rows
from veg2vec.errors import InputError


class Items:
    def __init__(self, results: Path) -> None:
        self._folder = results / "items"
        if not (self._folder / "items.parquet").exists():
            raise InputError(f"{results} holds no items; set items.table in the config and run the target 'items'")
        table = pq.ParquetFile(self._folder / "items.parquet").read(["item", "text", "vector"])
        self._items: pd.DataFrame = table.select(["item", "text"]).to_pandas()
        values = table["vector"].combine_chunks().flatten().to_numpy()
        self._unit_vectors = unit_rows(values.reshape(len(table), -1))

    def similar(self, name: str, top: int = 10, least: bool = False) -> pd.DataFrame:
        """The `item`, `similarity` and `text` of the items most like the named one, or `least` like it."""
        row = _find(self._items["item"], name)
        if row is None:
            raise InputError(self._explain_unknown(name))
        cosines = rounded(self._unit_vectors @ self._unit_vectors[row])
        order = np.argsort(cosines if least else -cosines, kind="stable")
        order = order[order != row][:top]
        nearest: pd.DataFrame = self._items.iloc[order].assign(similarity=cosines[order])
        return nearest[["item", "similarity", "text"]].reset_index(drop=True)

    def _explain_unknown(self, name: str) -> str:
        from rapidfuzz import process, utils

        unscored = pd.read_parquet(self._folder / "unscored.parquet")
        if (row := _find(unscored["item"], name)) is not None:
            return f"{name!r} is in the table, but has {unscored['reason'].iloc[row]}."
        names = self._items["item"].tolist()
        alike = process.extract(name[:200], names, processor=utils.default_process, score_cutoff=70)
        advice = f" Did you mean: {', '.join(match[0] for match in alike)}?" if alike else ""
        return f"No item is named {name!r}.{advice}"


def rounded(cosines: Float32s) -> Float64s:
    """Without the noise of single precision, twins score exactly 1."""
    return cosines.astype(np.float64).round(5)


def _find(names: "pd.Series[str]", name: str) -> int | None:
    """Letter case counts only where it tells two items apart."""
    matches = np.flatnonzero(names == name)
    if not len(matches):
        matches = np.flatnonzero(names.str.lower() == name.strip().lower())
    return int(matches[0]) if len(matches) else None
