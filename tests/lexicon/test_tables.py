"""The built-in lexicon's CSV files are consistent with themselves and with public references."""

import re
from collections import defaultdict
from importlib.resources import files

import pandas as pd
import pytest

from veg2vec.lexicon.spellings import plain_spelling
from veg2vec.usda.sr import read_sr

# NCBI's names for families that APG IV calls otherwise.
APG_FAMILIES = {"Chenopodiaceae": "Amaranthaceae", "Adoxaceae": "Viburnaceae"}


def table(name):
    return pd.read_csv(files("veg2vec.lexicon") / "data" / f"{name}.csv", dtype=str, na_filter=False)


def split(cell):
    return cell.split("|") if cell else []


def squeezed(name):
    return re.sub(r"[ -]", "", plain_spelling(name))


@pytest.fixture(scope="module")
def foods():
    return table("foods")


@pytest.fixture(scope="module")
def owners():
    concepts = defaultdict(set)
    for kind in ("foods", "compounds", "effects"):
        for row in table(kind).to_dict("records"):
            for name in [row["name"], *split(row["synonyms"]), *split(row.get("species_synonyms"))]:
                concepts[squeezed(name)].add((kind, row["name"]))
    return concepts


@pytest.mark.parametrize(("kind", "least"), [("foods", 500), ("compounds", 320), ("effects", 180)])
def test_tables_are_large_and_list_each_concept_once(kind, least):
    names = table(kind)["name"]
    assert len(names) >= least
    assert names.is_unique


def test_no_name_belongs_to_two_concepts(owners):
    assert {name: concepts for name, concepts in owners.items() if len(concepts) > 1} == {}


def test_every_food_has_a_binomial_in_its_genus(foods):
    assert foods["species"].str.fullmatch(r"[A-Z][a-z]+ [a-z-]+").all()
    assert foods["species"].str.split().str[0].tolist() == foods["genus"].tolist()


def test_a_genus_has_one_family(foods):
    assert foods.groupby("genus")["family"].nunique().max() == 1


def test_a_shared_species_lists_its_generic_food_first(foods):
    first = foods.drop_duplicates("species").set_index("species")["name"]
    shared = ["Brassica oleracea", "Vitis vinifera", "Phaseolus vulgaris", "Beta vulgaris"]
    assert first[shared].tolist() == ["cabbage", "grape", "common bean", "beetroot"]


def test_foods_name_only_listed_compounds(foods):
    named = {compound for cell in foods["compounds"] for compound in split(cell)}
    assert named <= set(table("compounds")["name"])


def test_nutrients_that_animals_supply_are_not_plant_derived():
    derived = table("compounds").set_index("name")["plant_derived"]
    assert set(derived) == {"yes", "no"}
    assert derived[["iron", "vitamin D", "quercetin"]].tolist() == ["no", "no", "yes"]


def test_ambiguous_names_are_in_the_lexicon_and_in_their_phrases(owners):
    for name, phrases in table("ambiguous").itertuples(index=False):
        assert squeezed(name) in owners
        assert all(name in phrase for phrase in split(phrases)), name


def test_no_exception_is_itself_a_name(owners):
    assert [phrase for phrase in table("exceptions")["phrase"] if squeezed(phrase) in owners] == []


def test_families_agree_with_ncbi(foods, real_data):
    ncbi = pd.read_csv(real_data / "reference/taxonomy/ncbi_taxonomy_flat.csv")
    families = ncbi.dropna(subset="genus").groupby("genus")["family"].first().replace(APG_FAMILIES)
    checked = foods[foods["genus"].isin(families.index)]
    assert len(checked) > 300
    assert checked["family"].tolist() == families[checked["genus"]].tolist()


def test_acid_loads_follow_from_usda_figures(foods, real_data):
    usda = read_sr(real_data / "reference/usda/sr28").foods.set_index("food_id")
    linked = foods[foods["usda_id"] != ""]
    expected = usda.loc[linked["usda_id"], "acid_load_meq"].to_numpy()
    assert linked["pral"].astype(float).to_numpy() == pytest.approx(expected, abs=0.051)
    assert (foods.loc[foods["usda_id"] == "", "pral"] == "").all()
