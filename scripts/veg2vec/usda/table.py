"""A database in one table: FNDDS's nutrient workbook, or a user's own."""

from pathlib import Path

import pandas as pd

from veg2vec.tables.cells import as_numbers, refuse
from veg2vec.tables.reader import read_chunks, read_table
from veg2vec.usda.database import FoodDatabase, find_ids, refuse_oversized

_FOOD_ID = ["food code", "fdc_id", "ndb_no", "ndb_number", "code", "id"]
_DESCRIPTION = ["main food description", "food description", "long_desc", "food name", "name", "food"]
_TEXTS = {
    "food_id": _FOOD_ID,
    "group": ["wweia category description", "food group", "category"],
    "common_name": ["synonyms", "additional food description"],
    "scientific_name": ["species"],
}
_NUTRIENTS = {
    "energy_kcal": ["kcal", "calories", "energ_kcal"],
    "protein_g": ["protein"],
    "fat_g": ["total fat (g)", "fat", "lipid_tot_(g)"],
    "carbohydrate_g": ["carbohydrates (g)", "carbohydrate", "carbohydrates", "carbs", "carbohydrt_(g)"],
    "fibre_g": ["fiber, total dietary (g)", "fiber (g)", "fibre", "fiber", "fiber_td_(g)"],
    "sugars_g": ["sugars, total (g)", "total sugars (g)", "sugar (g)", "sugars", "sugar", "sugar_tot_(g)"],
    "calcium_mg": ["calcium"],
    "iron_mg": ["iron"],
    "magnesium_mg": ["magnesium"],
    "phosphorus_mg": ["phosphorus"],
    "potassium_mg": ["potassium"],
    "sodium_mg": ["sodium"],
}
_PORTIONS = {
    "food_id": _FOOD_ID,
    "measure": ["portion description", "portion", "unit"],
    "grams": ["portion weight (g)", "gram_weight", "weight (g)", "weight"],
}
_COUNTED = r"^(?:(?P<whole>\d*\.?\d+)(?!\S) +)?(?:(?P<top>\d+)/(?P<bottom>[1-9]\d*) +)?(?P<measure>.*)$"


def read_food_table(path: Path, portions: Path | None = None) -> FoodDatabase:
    """Nutrients are per 100 g. Without an id column, a food's description is its id."""
    chunks, count = [], 0
    for chunk in read_chunks(path, {"description": _DESCRIPTION}, _TEXTS | _NUTRIENTS):
        refuse_oversized(path, count := count + len(chunk))
        chunks.append(chunk)
    foods = pd.concat(chunks)
    if "food_id" not in foods.attrs["found"]:
        foods["food_id"] = foods["description"]
    for column in ("description", "food_id"):
        refuse(foods[column], foods[column] == "", "is empty")
    foods = foods.drop_duplicates()
    refuse(foods["food_id"], foods["food_id"].duplicated(), "is also on an earlier line")
    for nutrient in _NUTRIENTS:
        # Composition tables write Tr for a trace, and N for an amount that nobody measured.
        values = as_numbers(foods[nutrient].str.replace(r"(?i)^tr(ace)?$", "0", regex=True).replace("N", ""))
        refuse(foods[nutrient], values < 0, "is negative")
        foods[nutrient] = values
    return FoodDatabase.from_tables(foods, _read_portions(portions, foods) if portions else pd.DataFrame())


def _read_portions(path: Path, foods: pd.DataFrame) -> pd.DataFrame:
    table = read_table(path, _PORTIONS)
    ids = find_ids(table["food_id"], foods["food_id"])
    if ids.isna().all():
        refuse(table["food_id"], ids.isna(), "is not in the food table, and neither is any other")
    return counted_portions(ids, table["measure"], as_numbers(table["grams"]))


def counted_portions(food_ids: "pd.Series[str]", measures: "pd.Series[str]", grams: "pd.Series[float]") -> pd.DataFrame:
    """The weight of one cup, from that of "1/2 cup". FNDDS's portion for no stated amount is a serving."""
    parts = measures.replace("Quantity not specified", "serving").str.extract(_COUNTED)
    whole, top, bottom = (parts[name].astype(float) for name in ("whole", "top", "bottom"))
    count = whole.add(top / bottom, fill_value=0).fillna(1)
    return pd.DataFrame({"food_id": food_ids, "measure": parts["measure"], "grams": grams / count})
