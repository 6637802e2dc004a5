import shutil

import pandas as pd
import pytest

from veg2vec.errors import InputError
from veg2vec.meals.coder import MealCoder
from veg2vec.meals.concepts import find_concepts
from veg2vec.usda import database
from veg2vec.usda.formats import read_database


def write(folder, **tables):
    for name, text in tables.items():
        (folder / f"{name}.csv").write_text(text)
    return folder


def test_sr_keeps_zeros_and_divides_weights_by_their_amount(sr_folder):
    read = read_database(sr_folder)
    butter = read.foods.iloc[0]
    assert (butter["food_id"], butter["group"], butter["sodium_mg"]) == ("01001", "Café", 600)
    assert butter["acid_load_meq"] == pytest.approx(0.49 + 1.85 - 4.2 - 0.52 - 0.13)
    assert read.portions.query("measure == 'grapes'")["grams"].tolist() == [5]
    assert read_database(sr_folder / "FOOD_DES.txt").foods.equals(read.foods)


def test_the_full_sr_release_has_its_nutrients_in_long_form(sr_folder, tmp_path):
    shutil.copy(sr_folder / "FOOD_DES.txt", tmp_path)
    (tmp_path / "NUT_DATA.txt").write_text("~01001~^~208~^717^0\n~01001~^~307~^643^3\n~01001~^~999~^1^0\n")
    foods = read_database(tmp_path).foods
    assert foods.loc[0, ["energy_kcal", "sodium_mg"]].tolist() == [717, 643]
    assert foods["acid_load_meq"].isna().all()


def test_fooddata_central(tmp_path):
    write(
        tmp_path,
        food="fdc_id,data_type,description,food_category_id\n"
        '1,foundation_food,"Kale, raw",11\n2,sub_sample_food,Kale sample,11\n'
        '3,survey_fndds_food,"Rice, cooked",\n4,sr_legacy_food,"Bread, rye",\n5,branded_food,KALE CHIPS,\n',
        food_category="id,code,description\n11,1100,Vegetables\n",
        food_nutrient="id,fdc_id,nutrient_id,amount\n1,1,2047,43\n2,1,2048,35\n3,3,208,130\n4,4,1008,259\n",
        measure_unit="id,name\n1000,cup\n9999,undetermined\n",
        food_portion="fdc_id,amount,measure_unit_id,portion_description,modifier,gram_weight\n"
        "1,2.0,1000,,chopped,42\n3,,9999,1/2 cup,10205,80\n3,,9999,Quantity not specified,90000,118\n"
        "4,1,9999,,slice,32\n",
    )
    read = read_database(tmp_path)
    assert read.foods["food_id"].tolist() == ["1", "3", "4"]
    assert read.foods["energy_kcal"].tolist() == [35, 130, 259]
    assert read.foods["group"].tolist() == ["Vegetables", "", ""]
    assert read.portions.to_numpy().tolist() == [
        ["1", "cup chopped", 21],
        ["3", "cup", 160],
        ["3", "serving", 118],
        ["4", "slice", 32],
    ]


def test_fndds_workbooks_with_a_title_above_the_header(tmp_path):
    sheets = {
        "nutrients.xlsx": [
            ["Food code", "Main food description", "Energy (kcal)", "Sugars, total\n(g)"],
            [11100000, "Milk, NFS", 51, 4.9],
            [11000000, "Milk, human", 70, 6.9],
        ],
        "portions.xlsx": [["Food code", "Portion description", "Portion weight\n(g)"], [11100000, "1 cup", 244]],
    }
    for name, rows in sheets.items():
        pd.DataFrame([["At a glance"] + [None] * (len(rows[0]) - 1), *rows]).to_excel(
            tmp_path / name, header=False, index=False
        )
    coder = MealCoder.untrained(read_database(tmp_path / "nutrients.xlsx", tmp_path / "portions.xlsx"))
    (milk,) = coder.code(["2 cups of milk"]).itertuples()
    assert (milk.food_id, milk.grams, milk.assumed) == ("11100000", 488, False)
    assert milk.sugars_g == pytest.approx(4.88 * 4.9)


def test_a_table_needs_only_names(tmp_path):
    write(tmp_path, own="Name;Calories;Protein\nInjera;88,5;Tr\nShiro wat;;N\n")
    foods = MealCoder.untrained(read_database(tmp_path / "own.csv")).code(["200 g injera with shiro wat"])
    assert foods["food_id"].tolist() == ["Injera", "Shiro wat"]
    assert foods["energy_kcal"].tolist() == pytest.approx([177, float("nan")], nan_ok=True)
    assert foods["assumed"].tolist() == [False, True]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,name\n1,Kale\n1,Leek\n", "line 3: food_id '1' is also on an earlier line"),
        ("id,name\n1,\n", "line 2: description '' is empty"),
        ("name,kcal\nKale,lots\n", "line 2: energy_kcal 'lots' is not a number"),
        ("name,kcal\nKale,-3\n", "is negative"),
        ("name\n", "lists no foods"),
        ("colour\ngreen\n", "no column named 'description'"),
    ],
)
def test_a_bad_table_names_the_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_database(write(tmp_path, own=text) / "own.csv")


def test_a_bad_location_names_the_cause(tmp_path, sr_folder, monkeypatch):
    with pytest.raises(InputError, match="does not exist"):
        read_database(tmp_path / "absent")
    with pytest.raises(InputError, match="holds neither"):
        read_database(tmp_path)
    with pytest.raises(InputError, match="its own household measures"):
        read_database(sr_folder, tmp_path)
    (tmp_path / "FOOD_DES.txt").write_text("name,kcal\n")
    with pytest.raises(InputError, match="not a USDA SR file"):
        read_database(tmp_path)
    monkeypatch.setattr(database, "MAX_FOODS", 1)
    with pytest.raises(InputError, match="more than 1 foods"):
        read_database(write(tmp_path, own="name\nKale\nLeek\n") / "own.csv")


def test_plant_foods_link_to_their_concept_and_namesakes_do_not(lexicon):
    expected = {
        "Pears, asian, raw": "asian pear",
        "Tomatoes, orange, raw": "tomato",
        "Nuts, almonds": "almond",
        "Bread, rye": "rye",
        "Fish, roughy, orange, cooked": None,
        "Beverages, cherry-flavor drink": None,
        "Beef, ground, cooked in olive oil": None,
        "Chili, without lentils": lexicon.concept_named("chili"),
    }
    assert dict(zip(expected, find_concepts(list(expected), lexicon), strict=True)) == expected


def test_the_real_sr28(real_data):
    text = "a cup of rice, two slices of rye bread, a glass of milk and a pear"
    coder = MealCoder.untrained(read_database(real_data / "reference/usda/sr28"))
    assert coder.code(["We flew from Alaska to New Zealand"])["food_id"].isna().all()
    foods = coder.code([text])
    assert foods["food_id"].tolist()[1::2] == ["18060", "09252"]
    assert "cooked" in foods["description"][0]
    assert foods["grams"].round().tolist() == [158, 64, 244, 178]
