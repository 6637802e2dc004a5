"""USDA's Standard Reference (SR28) in its caret-separated text files."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from veg2vec.errors import InputError
from veg2vec.usda.database import NUTRIENTS, FoodDatabase

NUTRIENT_NUMBERS = dict(zip((208, 203, 204, 205, 291, 269, 301, 303, 304, 305, 306, 307), NUTRIENTS, strict=True))
_ABBREV_FIELDS = dict(zip((3, 4, 5, 7, 8, 9, 10, 11, 12, 13, 14, 15), NUTRIENTS, strict=True))
_FOOD_FIELDS = {
    0: "food_id",
    1: "group_id",
    2: "description",
    4: "common_name",
    6: "in_surveys",
    9: "scientific_name",
}
_WEIGHT_FIELDS = {0: "food_id", 2: "amount", 3: "measure", 4: "grams"}
_NUMERIC = {*NUTRIENTS, "amount", "grams", "number"}


def read_sr(folder: Path) -> FoodDatabase:
    """Read FOOD_DES.txt, with whichever of the group, weight and nutrient files lie beside it."""
    if not (folder / "FOOD_DES.txt").is_file():
        raise InputError(f"{folder} has no FOOD_DES.txt: give the folder of USDA's SR text files")
    foods = _read_fields(folder / "FOOD_DES.txt", _FOOD_FIELDS)
    groups = _read_fields(folder / "FD_GROUP.txt", {0: "group_id", 1: "group"})
    weights = _read_fields(folder / "WEIGHT.txt", _WEIGHT_FIELDS)
    foods = foods.merge(groups, how="left").merge(_read_nutrients(folder), how="left")
    return FoodDatabase.from_tables(
        foods.assign(in_surveys=foods["in_surveys"] == "Y"),
        weights.assign(grams=weights["grams"] / weights["amount"]),
    )


def _read_nutrients(folder: Path) -> pd.DataFrame:
    """USDA ships ABBREV.txt as a download of its own; the full release has NUT_DATA.txt instead."""
    if (folder / "ABBREV.txt").is_file():
        return _read_fields(folder / "ABBREV.txt", {0: "food_id", **_ABBREV_FIELDS})
    values = _read_fields(folder / "NUT_DATA.txt", {0: "food_id", 1: "number", 2: "amount"})
    table = values.pivot_table(index="food_id", columns="number", values="amount")
    return table.rename(columns=NUTRIENT_NUMBERS).reset_index()


def _read_fields(path: Path, fields: Mapping[int, str]) -> pd.DataFrame:
    types = {name: "float64" if name in _NUMERIC else "str" for name in fields.values()}
    if not path.is_file():
        return pd.DataFrame(columns=list(types)).astype(types)
    try:
        table = pd.read_csv(
            path,
            sep="^",
            quotechar="~",
            header=None,
            usecols=list(fields),
            dtype="str",
            encoding="cp1252",
        )
        return table.rename(columns=fields).dropna(how="all").astype(types)
    except ValueError as error:
        raise InputError(f"{path} is not a USDA SR file: {error}") from error
