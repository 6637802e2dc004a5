"""The tables that every food database is read into, and the acid load that follows from them."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from veg2vec.errors import InputError

MAX_FOODS = 50_000
NUTRIENTS = (
    "energy_kcal",
    "protein_g",
    "fat_g",
    "carbohydrate_g",
    "fibre_g",
    "sugars_g",
    "calcium_mg",
    "iron_mg",
    "magnesium_mg",
    "phosphorus_mg",
    "potassium_mg",
    "sodium_mg",
)
ACID_LOAD = "acid_load_meq"
_ACID_LOAD_FACTORS = {
    "protein_g": 0.49,
    "phosphorus_mg": 0.037,
    "potassium_mg": -0.021,
    "magnesium_mg": -0.026,
    "calcium_mg": -0.013,
}
_TEXT_COLUMNS = ("food_id", "description", "group", "common_name", "scientific_name")
_PORTION_TYPES = {"food_id": "str", "measure": "str", "grams": "float64"}


@dataclass(frozen=True)
class FoodDatabase:
    """Foods with their nutrients per 100 g, and the weights of their household measures.

    `foods` has food_id, description, group, common_name and scientific_name (empty where unknown),
    in_surveys (whether diet surveys code with the food), NUTRIENTS and ACID_LOAD (NaN where
    unknown). `portions` has food_id, measure ("cup, chopped") and the grams in one such measure.
    """

    foods: pd.DataFrame
    portions: pd.DataFrame

    @classmethod
    def from_tables(cls, foods: pd.DataFrame, portions: pd.DataFrame) -> "FoodDatabase":
        """Add the columns that a source lacks, and drop those that nothing reads."""
        texts = foods.reindex(columns=_TEXT_COLUMNS).astype("str").fillna("")
        nutrients = foods.reindex(columns=NUTRIENTS).astype("float64")
        complete = pd.concat([texts, nutrients], axis=1).assign(
            in_surveys=foods.get("in_surveys", default=False), **{ACID_LOAD: acid_load(nutrients)}
        )
        portions = portions.reindex(columns=list(_PORTION_TYPES)).astype(_PORTION_TYPES)
        usable = portions["food_id"].isin(texts["food_id"]) & portions["grams"].between(1e-3, 1e5)
        return cls(complete.reset_index(drop=True), portions[usable].reset_index(drop=True))


def acid_load(nutrients: pd.DataFrame) -> "pd.Series[float]":
    """Potential renal acid load in mEq: negative is alkaline, and NaN if a nutrient is missing."""
    return nutrients[list(_ACID_LOAD_FACTORS)].dot(pd.Series(_ACID_LOAD_FACTORS))


def refuse_oversized(path: Path, foods: int) -> None:
    if foods > MAX_FOODS:
        raise InputError(f"{path} lists more than {MAX_FOODS:,} foods, which is the limit; keep those that you need")


def find_ids(typed: "pd.Series[str]", food_ids: "pd.Series[str]") -> "pd.Series[str]":
    """The database's spelling of each id, or NaN. Spreadsheets drop leading zeros and may add ".0"."""
    exact = dict(zip(food_ids, food_ids, strict=True))
    unpadded = dict(zip(food_ids.str.lstrip("0"), food_ids, strict=True))
    return typed.map(exact).fillna(typed.str.removesuffix(".0").str.lstrip("0").map(unpadded)).astype("str")
