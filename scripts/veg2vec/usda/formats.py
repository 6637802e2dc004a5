"""Reads a food database of any supported kind."""

from pathlib import Path

from veg2vec.errors import InputError
from veg2vec.usda.database import FoodDatabase
from veg2vec.usda.fdc import read_fdc
from veg2vec.usda.files import SR_FILES, database_files
from veg2vec.usda.sr import read_sr
from veg2vec.usda.table import read_food_table


def read_database(path: Path, portions: Path | None = None) -> FoodDatabase:
    """A folder of SR or FoodData Central files, or one table with an optional second of `portions`."""
    first, *others = database_files(path)
    is_table = first == path and not others and first.name != SR_FILES[0]
    if is_table:
        database = read_food_table(path, portions)
    elif portions is not None:
        raise InputError(f"{path} has its own household measures; leave out the portions table {portions}")
    else:
        database = (read_sr if first.name == SR_FILES[0] else read_fdc)(first.parent)
    if database.foods.empty:
        raise InputError(f"{first} lists no foods")
    return database
