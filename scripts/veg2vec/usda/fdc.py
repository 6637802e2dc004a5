"""The CSV downloads of USDA's FoodData Central."""

from pathlib import Path

import pandas as pd

from veg2vec.tables.cells import as_numbers
from veg2vec.tables.reader import read_chunks, read_table
from veg2vec.usda.database import MAX_FOODS, NUTRIENTS, FoodDatabase, refuse_oversized
from veg2vec.usda.sr import NUTRIENT_NUMBERS
from veg2vec.usda.table import counted_portions

# The other types are laboratory samples of these, and the two million branded products.
_GENERIC_TYPES = ("foundation_food", "sr_legacy_food", "survey_fndds_food")
_IDS = (1008, 1003, 1004, 1005, 1079, 2000, 1087, 1089, 1090, 1091, 1092, 1093)
# In order of preference. Foundation foods often give only Atwater energy, and FNDDS uses SR's numbers.
_NUTRIENTS = {
    **dict(zip(_IDS, NUTRIENTS, strict=True)),
    **{2048: "energy_kcal", 2047: "energy_kcal", 1063: "sugars_g", 1050: "carbohydrate_g"},
    **NUTRIENT_NUMBERS,
}


def read_fdc(folder: Path) -> FoodDatabase:
    """Read food.csv, with whichever of the nutrient, portion and category files lie beside it."""
    foods = _read_foods(folder / "food.csv")
    groups = _names(folder / "food_category.csv", "description")
    foods = foods.assign(
        group=foods["food_category_id"].map(groups), in_surveys=foods["data_type"] == "survey_fndds_food"
    )
    if (folder / "food_nutrient.csv").is_file():
        foods = foods.join(_read_nutrients(folder / "food_nutrient.csv", foods["food_id"]), on="food_id")
    has_portions = (folder / "food_portion.csv").is_file()
    return FoodDatabase.from_tables(foods, _read_portions(folder) if has_portions else pd.DataFrame())


def _read_foods(path: Path) -> pd.DataFrame:
    chunks = read_chunks(path, {"food_id": ["fdc_id"], "data_type": [], "description": []}, {"food_category_id": []})
    generic, branded, branded_count = [], [], 0
    for chunk in chunks:
        generic.append(chunk[chunk["data_type"].isin(_GENERIC_TYPES)])
        branded_count += (chunk["data_type"] == "branded_food").sum()
        if branded_count <= MAX_FOODS:
            branded.append(chunk[chunk["data_type"] == "branded_food"])
    if any(map(len, generic)):
        return pd.concat(generic)
    refuse_oversized(path, branded_count)
    return pd.concat(branded)


def _read_nutrients(path: Path, food_ids: "pd.Series[str]") -> pd.DataFrame:
    preference = {str(number): rank for rank, number in enumerate(_NUTRIENTS)}
    chunks = read_chunks(path, {"fdc_id": [], "nutrient_id": [], "amount": []})
    values = pd.concat(
        chunk[chunk["nutrient_id"].isin(preference) & chunk["fdc_id"].isin(food_ids)] for chunk in chunks
    ).sort_values("nutrient_id", key=lambda ids: ids.map(preference))
    values = values.assign(
        amount=as_numbers(values["amount"]), nutrient=values["nutrient_id"].astype(int).map(_NUTRIENTS)
    )
    return values.pivot_table(index="fdc_id", columns="nutrient", values="amount", aggfunc="first")


def _read_portions(folder: Path) -> pd.DataFrame:
    """FNDDS spells a portion out; Foundation foods give a unit and a modifier, and SR the modifier alone."""
    table = read_table(
        folder / "food_portion.csv",
        {"food_id": ["fdc_id"], "gram_weight": []},
        {"amount": [], "measure_unit_id": [], "portion_description": [], "modifier": []},
    )
    units = table["measure_unit_id"].map(_names(folder / "measure_unit.csv", "name")).astype("str").fillna("")
    units = units.replace("undetermined", "")
    detail = table["portion_description"].where(table["portion_description"] != "", table["modifier"])
    grams = as_numbers(table["gram_weight"]) / as_numbers(table["amount"]).replace(0, 1).fillna(1)
    return counted_portions(table["food_id"], (units + " " + detail).str.strip(), grams)


def _names(path: Path, column: str) -> dict[str, str]:
    if not path.is_file():
        return {}
    table = read_table(path, {"id": [], column: []})
    return dict(zip(table["id"], table[column], strict=True))
