"""FooDB's CSV files: foods, the compounds measured in them, and compounds' reported health effects."""

import re
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from veg2vec.errors import InputError
from veg2vec.progress import progress
from veg2vec.references.archives import as_folder
from veg2vec.tables.cells import as_numbers
from veg2vec.tables.reader import read_chunks, read_table

# An extract keeps its table's name before an underscore, as in Content_polyphenols.csv.
_FILE_NAME = re.compile(r"(food|content|compound|compoundshealtheffect)(?:_.*)?\.csv(?:\.gz)?", re.IGNORECASE)
# Their names would mislead: FooDB's "Chili" is the stew.
_OTHER_GROUPS = (
    "animal foods",
    "aquatic foods",
    "baby foods",
    "baking goods",
    "confectioneries",
    "dishes",
    "eggs",
    "milk and milk products",
    "snack foods",
)


@dataclass(frozen=True)
class FooDB:
    """`foods` has id, name, scientific_name and group; `contents` has food_id and molecule, for measured
    amounts only; `effects` has molecule and effect.
    """

    foods: pd.DataFrame
    contents: pd.DataFrame
    effects: pd.DataFrame


def read_foodb(source: Path) -> FooDB:
    """Only Food.csv is required."""
    with as_folder(source, lambda name: bool(_FILE_NAME.fullmatch(name))) as folder:
        files = _find_files(folder)
        foods = _read_foods(files["food"])
        contents = pd.DataFrame(columns=["food_id", "molecule"], dtype="str")
        if "content" in files:
            contents = _read_contents(files["content"], files["compound"], foods["id"])
        effects = pd.DataFrame(columns=["molecule", "effect"], dtype="str")
        if "compoundshealtheffect" in files:
            columns = {"molecule": ["orig_compound_name"], "effect": ["orig_health_effect_name"]}
            effects = read_table(files["compoundshealtheffect"], columns)
    return FooDB(foods, contents, effects[(effects != "").all(axis=1)].drop_duplicates())


def _find_files(folder: Path) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for path in sorted(folder.iterdir()):
        if named := _FILE_NAME.fullmatch(path.name):
            first = files.setdefault(named[1].lower(), path)
            if first != path:
                raise InputError(f"{folder} has both {first.name} and {path.name}; keep one of them there")
    for needed in ["food", "compound"] if "content" in files else ["food"]:
        if needed not in files:
            raise InputError(f"{folder} has no {needed.title()}.csv: give the folder of FooDB's CSV files")
    return files


def _read_foods(path: Path) -> pd.DataFrame:
    foods = read_table(
        path,
        {"id": [], "name": [], "scientific_name": ["name_scientific"], "group": ["food_group"]},
        {"subgroup": ["food_subgroup"]},
    )
    foods = foods.assign(id=_ids(foods["id"]), group=foods["group"].str.lower())
    from_plants = ~foods["group"].isin(_OTHER_GROUPS) | (foods["subgroup"].str.lower() == "seaweed")
    return foods[from_plants].drop(columns="subgroup")


def _read_contents(content: Path, compound: Path, food_ids: "pd.Series[str]") -> pd.DataFrame:
    """Most of the millions of rows are expected rather than measured, so each chunk shrinks to a few."""
    columns: dict[str, list[str]] = {
        "food_id": [],
        "source_id": [],
        "source_type": [],
        "standard_content": [],
    }
    pairs = []
    for chunk in progress(read_chunks(content, columns), "Reading FooDB's contents"):
        # Nutrients are numbered apart from compounds, in the same column.
        rows = chunk[(chunk["source_type"].str.lower() == "compound") & (chunk["standard_content"] != "")]
        pairs.append(rows.loc[as_numbers(rows["standard_content"]) > 0, ["food_id", "source_id"]])
    measured = pd.concat(pairs).drop_duplicates().apply(_ids)
    compounds = read_table(compound, {"id": [], "molecule": ["name"]})
    named = measured.merge(compounds.assign(source_id=_ids(compounds["id"])))
    return named.loc[named["food_id"].isin(food_ids), ["food_id", "molecule"]]


def _ids(column: "pd.Series[str]") -> "pd.Series[str]":
    return column.str.removesuffix(".0")
