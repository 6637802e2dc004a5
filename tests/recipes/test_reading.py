import shutil

import pandas as pd
import pytest

from painted_recipes import paint, write_layers
from veg2vec.errors import InputError
from veg2vec.recipes.collection import write_collection
from veg2vec.recipes.foods import find_foods
from veg2vec.recipes.ingredients import ingredient_name, ingredient_names
from veg2vec.recipes.recipe1m import read_recipe1m
from veg2vec.recipes.screening import screen_photos
from veg2vec.recipes.sources import source_files
from veg2vec.recipes.spreadsheet import read_spreadsheet

SOUP = {
    "id": "a",
    "title": "Crème of leek",
    "ingredients": [{"text": "2 leeks"}],
    "instructions": [{"text": "Boil."}],
    "partition": "val",
}
SOUP_PHOTOS = [{"id": "a", "images": [{"id": "3e23aa.jpg"}]}]


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("2 large garlic cloves, finely chopped", "garlic"),
        ("1/4 tsp. ground cloves", "cloves"),
        ("1½ cups (about 200g) red lentils", "red lentils"),
        ("250g spinach", "spinach"),
        ("2 boneless, skinless chicken breasts", "chicken breasts"),
        ("Zest of 1 orange", "orange zest"),
        ("1/2 teaspoon cream of tartar", "cream of tartar"),
        ("Olive oil for frying", "olive oil"),
        ("1 cup fresh or frozen peas", "peas"),
        ("Special equipment: a mandoline", ""),
        ("For the dressing:", ""),
        ("plus more", ""),
    ],
)
def test_ingredient_names(line, name):
    assert ingredient_name(line) == name


def test_foods_come_from_the_lexicon(lexicon):
    lines = ["3 garlic cloves", "6 dates, pitted", "1 cup sugar", "2 tomatoes", "1 tomato", "Sweet potatoes"]
    assert find_foods([ingredient_names(lines), []], lexicon) == [["garlic", "date", "tomato", "sweet potato"], []]


def test_names_mean_what_cooks_mean_by_them(lexicon):
    names = ["plum tomatoes", "red wine vinegar", "cayenne pepper", "salt and pepper"]
    assert find_foods([names], lexicon) == [["tomato", "chili pepper", "black pepper"]]
    names = ["orange bell pepper", "banana peppers", "lemon thyme", "red pepper flakes"]
    assert find_foods([names], lexicon) == [["pepper", "thyme", "chili pepper"]]
    assert "chestnut" not in find_foods([["chestnut mushrooms"]], lexicon)[0]


@pytest.mark.parametrize("folder", ["images", "images/val/3/e/2/3", "val/3/e/2/3", "images/3/e/2/3"])
def test_photos_are_found_flat_or_nested(tmp_path, folder):
    write_layers(tmp_path, [SOUP], SOUP_PHOTOS)
    (tmp_path / folder).mkdir(parents=True)
    (tmp_path / folder / "3e23aa.jpg").touch()
    [recipe] = read_recipe1m(tmp_path)
    assert (recipe.title, recipe.photos) == ("Crème of leek", [tmp_path / folder / "3e23aa.jpg"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[{"id": "a", "title": "Soup"}]', "entry 1: the key 'ingredients' is missing"),
        ('[{"id": "a", "title": "Soup", "ingredients": "leek", "instructions": []}]', "expected a list"),
        ('[{"id": "a", "tit', "not valid UTF-8 JSON"),
        ('{"recipes": []}', "must hold a list"),
    ],
)
def test_a_bad_layer_is_named(tmp_path, text, message):
    write_layers(tmp_path, [], SOUP_PHOTOS)
    (tmp_path / "layer1.json").write_text(text)
    with pytest.raises(InputError, match=f"layer1.json.*{message}"):
        list(read_recipe1m(tmp_path))


def test_repeated_and_empty_recipes_are_skipped(tmp_path):
    write_layers(tmp_path, [SOUP, SOUP, {**SOUP, "id": "b", "title": None, "ingredients": []}], SOUP_PHOTOS)
    write_collection(tmp_path, tmp_path / "recipes.parquet")
    assert pd.read_parquet(tmp_path / "recipes.parquet")["id"].tolist() == ["a"]


@pytest.mark.parametrize(
    "cell",
    [
        "2 leeks, sliced\n1 cup rice",
        "2 leeks, sliced; 1 cup rice",
        "2 leeks, sliced | 1 cup rice",
        "['2 leeks, sliced', '1 cup rice']",
        "2 leeks (white, sliced), 1 cup rice",
    ],
)
def test_a_table_lists_ingredients_in_many_ways(tmp_path, cell):
    pd.DataFrame({"Title": ["Soup"], "Ingredients": [cell], "Image_Name": ["soup"]}).to_csv(tmp_path / "r.csv")
    (tmp_path / "images").mkdir()
    (tmp_path / "images/soup.jpg").touch()
    [recipe] = read_spreadsheet(tmp_path / "r.csv")
    assert ingredient_names(recipe.ingredients) == ["leeks", "rice"]
    assert recipe.photos == [tmp_path / "images/soup.jpg"]


def test_rows_of_one_recipe_are_its_photos(tmp_path):
    rows = "title;ingredients;photo;split\nSoup;leek;a\\1.jpg;Validation\nSoup;leek;2.jpg;val\nPie;apple;;test\n"
    (tmp_path / "r.csv").write_text(rows)
    soup, pie = read_spreadsheet(tmp_path / "r.csv")
    assert (soup.partition, soup.photos) == ("val", [tmp_path / "a/1.jpg", tmp_path / "2.jpg"])
    assert pie.photos == []


def test_one_id_for_two_recipes_is_refused(tmp_path):
    (tmp_path / "r.csv").write_text("id,title,ingredients,image\n1,Soup,leek,a.jpg\n1,Pie,apple,b.jpg\n")
    with pytest.raises(InputError, match="line 3: id '1' already belongs to 'Soup'"):
        list(read_spreadsheet(tmp_path / "r.csv"))


def screen(source, folder):
    write_collection(source, folder / "recipes.parquet")
    screen_photos(folder / "recipes.parquet", folder / "photos.parquet", folder / "skipped.parquet", 1)
    return pd.read_parquet(folder / "photos.parquet"), pd.read_parquet(folder / "skipped.parquet")


def test_missing_and_broken_photos_are_counted_and_skipped(trained, tmp_path):
    data = shutil.copytree(trained.data, tmp_path / "data")
    (data / "images/0000000000.png").unlink()
    (data / "images/0000000002.png").write_text("<html>Not found</html>")
    photos, skipped = screen(data, tmp_path)
    assert skipped[["id", "problem"]].to_numpy().tolist() == [["r0", "missing"], ["r2", "broken"]]
    assert photos["recipe"].tolist() == [1, *range(3, 360)]


def test_too_few_photos_stop_the_run_with_the_reason(tmp_path):
    paint("leek").save(tmp_path / "b.png")
    (tmp_path / "r.csv").write_text("title,ingredients,image\nSoup,leek,a.png\nPie,apple,b.png\n")
    with pytest.raises(InputError, match=r"needs at least 10; .*cannot read .*a\.png"):
        screen(tmp_path / "r.csv", tmp_path)


@pytest.mark.parametrize(
    ("data", "message"), [(None, "needs recipes.data"), ("nowhere", "there is no"), (".", "no layer1")]
)
def test_the_setting_is_checked_before_any_job(tmp_path, monkeypatch, data, message):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=message):
        source_files(data)
