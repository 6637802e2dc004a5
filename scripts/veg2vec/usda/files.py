"""Which files a food database consists of. A dry run asks this, so the module stays light."""

from pathlib import Path

from veg2vec.errors import InputError

SR_FILES = ("FOOD_DES.txt", "FD_GROUP.txt", "WEIGHT.txt", "ABBREV.txt", "NUT_DATA.txt")
FDC_FILES = ("food.csv", "food_nutrient.csv", "food_portion.csv", "measure_unit.csv", "food_category.csv")


def database_files(location: Path | str | None) -> list[Path]:
    """The files to read, the table of foods first."""
    if location is None:
        raise InputError("meals.usda is not set; give the folder or file of a food database")
    path = Path(location)
    if not path.exists():
        raise InputError(f"the food database {path} does not exist")
    if (
        path.is_file()
        and path.name != SR_FILES[0]
        and not (path.name == FDC_FILES[0] and (path.parent / FDC_FILES[1]).is_file())
    ):
        return [path]
    folder = path if path.is_dir() else path.parent
    for names in (SR_FILES, FDC_FILES):
        if (folder / names[0]).is_file():
            return [folder / name for name in names if (folder / name).is_file()]
    raise InputError(
        f"{path} holds neither SR's FOOD_DES.txt nor FoodData Central's food.csv; for another database, give its file"
    )
