import pytest

from veg2vec.config.lexicon import LexiconConfig
from veg2vec.errors import InputError
from veg2vec.lexicon.compile import compile_lexicon
from veg2vec.lexicon.model import Lexicon
from veg2vec.lexicon.sources import table_paths
from veg2vec.text.tokenizer import Tokenizer

FOODS = "name,synonyms,species,family,group\nsnow pear,icepear|frost pear,Pyrus nivalis,Rosaceae,fruits\n"


def compiled(tmp_path, foods, builtin=False):
    (tmp_path / "foods.csv").write_text(foods, "utf-8")
    return compile_lexicon(table_paths(LexiconConfig(builtin=builtin, foods=str(tmp_path / "foods.csv"))))


def test_a_users_table_can_replace_the_lexicon(tmp_path):
    compiled(tmp_path, FOODS).save(tmp_path)
    text = Tokenizer(Lexicon.load(tmp_path)).tokenize(["Snow-pears, garlic and Pyrus nivalis"])
    assert text.concepts == {"snow_pear": "snow pear", "pyrus_nivalis": "snow pear"}


def test_a_users_row_wins_over_the_built_in_one(tmp_path):
    lexicon = compiled(tmp_path, "Name,Synonyms,Group\nGarlic,stinking rose,Bulbs\n", builtin=True)
    assert lexicon.concepts.set_index("concept").loc["garlic", "group"] == "bulbs"
    assert (lexicon.concept_named("Stinking Roses"), lexicon.concept_named("onions")) == ("garlic", "onion")


def test_adding_a_synonym_loses_no_taxonomy(tmp_path):
    lexicon = compiled(tmp_path, "name,synonyms\nsnow pear,\ngarlic,lahsun\n", builtin=True)
    garlic = lexicon.concepts.set_index("concept").loc["garlic"]
    assert (garlic["species"], garlic["genus"], "allicin" in garlic["compounds"]) == ("Allium sativum", "Allium", True)
    assert lexicon.concept_named("lahsun") == lexicon.concept_named("Allium sativum") == "garlic"


@pytest.mark.parametrize(
    ("written", "species"),
    [
        ("Pyrus nivalis Jacq.", "Pyrus nivalis"),
        ('"Pyrus nivalis (L.) Jacq., 1774"', "Pyrus nivalis"),
        ("Pyrus × nivalis Jacq.", "Pyrus × nivalis"),
        ("Pyrus communis L. subsp. nivalis (Jacq.) Gams", "Pyrus communis subsp. nivalis"),
        ("Pyrus Nivalis", "Pyrus nivalis"),
    ],
)
def test_authors_are_no_part_of_a_species(tmp_path, written, species):
    lexicon = compiled(tmp_path, f"name,species\nsnow pear,{written}\n")
    assert (lexicon.concepts["species"].item(), lexicon.concept_named(species)) == (species, "snow pear")


def test_marks_for_a_missing_value_name_nothing(tmp_path):
    lexicon = compiled(tmp_path, "name,synonyms,species,group\nsnow pear,NA,n/a,-\n")
    assert lexicon.token_concepts == {"snow_pear": "snow pear"}
    assert lexicon.concepts[["species", "genus", "group"]].isna().all(axis=None)


def test_a_table_as_a_spreadsheet_saves_it_gives_the_same_lexicon(tmp_path):
    clean = compiled(tmp_path, FOODS)
    saved = compiled(tmp_path, "\ufeffMy foods;;;;\n\n" + FOODS.replace(",", ";").upper())
    assert saved.token_concepts == clean.token_concepts
    assert saved.concepts.drop(columns="compounds").equals(clean.concepts.drop(columns="compounds"))
    assert clean.concepts["genus"].item() == "Pyrus"


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("name\npear\nPear\n", "line 3.*listed twice"),
        ("name,group\n,fruits\n", "line 2.*no word"),
        ("name,pral\npear,sour\n", "line 2.*not a number"),
        ('name,synonyms\npear,"nashi, pera"\n', "line 2.*has a comma"),
        ("name\n", "lexicon is empty"),
    ],
)
def test_a_bad_table_names_its_fault(tmp_path, table, message):
    with pytest.raises(InputError, match=message):
        compiled(tmp_path, table)
