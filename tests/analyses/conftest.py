import pandas as pd
import pytest

from planted_foods import SOURCES, planted_foods, write_planted_results


@pytest.fixture(scope="session")
def plain_results(tmp_path_factory, lexicon):
    return write_planted_results(tmp_path_factory.mktemp("plain"), lexicon)


@pytest.fixture(scope="session")
def referenced_results(tmp_path_factory, lexicon):
    """With a HyperFoods table in which each food holds its group's molecule."""
    folder = tmp_path_factory.mktemp("referenced")
    foods = planted_foods(lexicon)
    molecules = foods["group"].map({group: molecule.title() for molecule, group in SOURCES.items()})
    table = {"Common Name": foods["concept"], "Scientific Name": foods["species"], "CBM Names": molecules}
    pd.DataFrame(table).to_csv(folder / "hyperfoods.csv", index=False)
    return write_planted_results(folder, lexicon, {"hyperfoods": folder / "hyperfoods.csv"})
