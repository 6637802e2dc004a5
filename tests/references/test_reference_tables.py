import shutil

import pytest

from veg2vec.config.root import load_config
from veg2vec.errors import InputError
from veg2vec.references import archives
from veg2vec.references.sources import source_files, source_paths
from veg2vec.references.tables import compile_references

HYPERFOODS = """Common Name,Scientific Name,Number of CBMs,CBM Names
"Purple carrot,",Daucus carota,2,Luteolin; ?-Pinene
"White carrot,",,,
Yellow carrot,,,
Okra,Abelmoschus esculentus,1,Okrasterol
"""
FOODB = {
    "Food.csv": """id,name,name_scientific,description,food_group
1,Okra,Abelmoschus esculentus,"A pod,
when green",Vegetables
2,Chili,,A stew,Dishes
3,Dill,Anethum graveolens,,Herbs and Spices
""",
    "Compound.csv": "id,name\n7,Rutin\n8,Carvone\n9,Lutein\n",
    "Content.csv": """id,source_id,source_type,food_id,standard_content
1,7,Compound,1,0.5
2,8,Compound,1,
3,9,Compound,1,0.0
4,8,Nutrient,1,12
5,8,Compound,3,1e2
6,7,Compound,2,3
""",
    "CompoundsHealthEffect.csv": "orig_health_effect_name,orig_compound_name\nAntitumor,RUTIN\nSweet,RUTIN\n",
}


def write_files(folder, files):
    folder.mkdir()
    for name, text in files.items():
        (folder / name).write_text(text)
    return folder


def known_pairs(references):
    return references.known_contents[["food", "molecule"]].to_numpy().tolist()


def test_without_tables_everything_comes_from_the_lexicon_and_nothing_is_known(lexicon):
    references = compile_references(lexicon, {})
    assert references.foods.set_index("food").loc["spinach", "alkalinity"] > 10
    assert set(references.contents["source"]) == {"model-compiled"}
    assert references.known_contents.empty


def test_hyperfoods_rejoins_a_split_cell_and_leaves_other_foods_unknown(lexicon, tmp_path):
    (tmp_path / "table.csv").write_text(HYPERFOODS)
    references = compile_references(lexicon, {"hyperfoods": tmp_path / "table.csv"})
    assert references.foods.set_index("food")["cbm_count"].dropna().to_dict() == {"carrot": 2, "okra": 1}
    assert known_pairs(references) == [
        ["carrot", "luteolin"],
        ["carrot", "alpha-pinene"],
        ["okra", "okrasterol"],
    ]
    assert references.matches["name"][0] == "Purple carrot, White carrot, Yellow carrot"


@pytest.mark.parametrize("archive", [None, "zip", "gztar"])
def test_foodb_counts_only_measured_compounds_of_plant_foods(lexicon, tmp_path, archive):
    source = write_files(tmp_path / "foodb", FOODB)
    if archive:
        source = tmp_path / shutil.make_archive(tmp_path / "packed", archive, tmp_path, "foodb")
    references = compile_references(lexicon, {"foodb": source})
    assert known_pairs(references) == [["okra", "rutin"], ["dill", "carvone"]]
    assert references.effects.to_numpy().tolist() == [["rutin", "anticancer"]]
    assert references.foods.set_index("food").loc["dill", "foodb_group"] == "herbs and spices"


def test_foodb_needs_only_its_table_of_foods(lexicon, tmp_path):
    source = write_files(tmp_path / "foodb", {"Food.csv": FOODB["Food.csv"]})
    assert compile_references(lexicon, {"foodb": source}).foods["foodb_group"].count() == 2


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["Content.csv"], "has no Food.csv"),
        (["Food.csv", "Content.csv"], "has no Compound.csv"),
        (["Food.csv", "Food_old.csv"], "has both Food.csv and Food_old.csv"),
    ],
)
def test_a_foodb_folder_with_the_wrong_files_says_which(lexicon, tmp_path, names, message):
    with pytest.raises(InputError, match=message):
        compile_references(lexicon, {"foodb": write_files(tmp_path / "foodb", dict.fromkeys(names, ""))})


def test_an_archive_that_is_cut_off_or_too_large_is_refused(lexicon, tmp_path, monkeypatch):
    packed = tmp_path / shutil.make_archive(tmp_path / "packed", "zip", write_files(tmp_path / "foodb", FOODB))
    monkeypatch.setattr(archives, "MAX_BYTES", 10)
    with pytest.raises(InputError, match="more than the limit"):
        compile_references(lexicon, {"foodb": packed})
    packed.write_bytes(packed.read_bytes()[:99])
    with pytest.raises(InputError, match="neither a folder nor a whole zip or tar archive"):
        compile_references(lexicon, {"foodb": packed})


def test_usda_gives_alkalinity_by_id_or_by_species(lexicon, tmp_path):
    described = {"11457": ("Spinach, raw", ""), "99001": ("Medlars, raw", "Mespilus germanica")}
    files = {
        "FOOD_DES.txt": "".join(
            f"~{id_}~^~1100~^~{name}~^^^^^^^~{latin}~\n" for id_, (name, latin) in described.items()
        ),
        "ABBREV.txt": "".join(f"~{id_}~^~~^0^0^1^0^0^0^0^0^0^0^0^0^100^0\n" for id_ in described),
    }
    foods = compile_references(lexicon, {"usda": write_files(tmp_path / "sr", files)}).foods.set_index("food")
    assert foods["alkalinity"].dropna().to_dict() == pytest.approx({"medlar": 2.1 - 0.49, "spinach": 2.1 - 0.49})


@pytest.mark.parametrize("text", ["food,alkalinity\nFigs,2.5\nbeef,-3\n", "Food;PRAL\nFicus carica;-2,5\n"])
def test_a_user_s_alkalinity_replaces_every_acid_load(lexicon, tmp_path, text):
    (tmp_path / "chart.csv").write_text(text)
    foods = compile_references(lexicon, {"alkalinity": tmp_path / "chart.csv"}).foods.set_index("food")
    assert foods["alkalinity"].dropna().to_dict() == {"fig": 2.5}


def references_config(**sources):
    return load_config(overrides={"analyses": {"references": sources}}).analyses.references


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("http://127.0.0.1/table.csv", "a URL with its checksum"),
        ({"url": "http://127.0.0.1/table.csv", "sha256": "abc"}, "hyperfoods.sha256"),
        (".", "is a folder"),
    ],
)
def test_a_bad_source_is_refused_before_any_job(source, message):
    with pytest.raises(InputError, match=message):
        source_paths(references_config(hyperfoods=source))


def test_a_folder_s_files_are_the_rule_s_inputs(tmp_path):
    folder = write_files(tmp_path / "foodb", FOODB)
    assert source_files(source_paths(references_config(foodb=str(folder)))) == sorted(map(str, folder.iterdir()))


@pytest.mark.parametrize("rows", ["", "beef,-3\n", "fig,NA\n"])
def test_an_alkalinity_table_without_a_usable_row_is_refused(lexicon, tmp_path, rows):
    (tmp_path / "chart.csv").write_text(f"food,alkalinity\n{rows}")
    with pytest.raises(InputError, match="no figure for any food in the lexicon"):
        compile_references(lexicon, {"alkalinity": tmp_path / "chart.csv"})
