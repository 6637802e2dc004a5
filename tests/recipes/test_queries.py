import io
import json
import shutil
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner

from painted_recipes import paint
from veg2vec.cli.main import main
from veg2vec.errors import InputError
from veg2vec.recipes import files
from veg2vec.recipes.dishes import Dishes
from veg2vec.recipes.examples import example_retrievals
from veg2vec.recipes.finder import DishFinder
from veg2vec.recipes.queries import parse_terms
from veg2vec.recipes.units import inspect_units, most_active_region
from veg2vec.report.blocks import Gallery
from veg2vec.report.sections.recipes import build
from veg2vec.web.app import MAX_REQUEST_BYTES, create_app

PHOTO = paint("spinach", "lentil", "garlic", "soup", side=400)
ARITHMETIC = [(1, "chicken pizza"), (-1, "pizza"), (1, "salad")]


@pytest.fixture(scope="module")
def dishes(trained):
    return Dishes(trained.results)


@pytest.fixture
def results(trained, tmp_path):
    """A copy that a test may change, which also shows that the folder can move."""
    return shutil.copytree(trained.results, tmp_path / "moved")


def run(results, *arguments):
    return CliRunner().invoke(main, ["dish", *map(str, arguments), "--results", str(results)])


def upload(results, content, **fields):
    form = {"photo": (io.BytesIO(content), "<b>dinner</b>.png"), **fields} if content else fields
    return create_app(results).test_client().post("/dish", data=form)


@pytest.mark.parametrize(
    ("words", "terms"),
    [
        (["chicken pizza", "-", "pizza", "+", "salad"], ARITHMETIC),
        (['"chicken pizza" - "pizza" + "salad"'], ARITHMETIC),
        (["Stir-fry, 2 - 3 eggs, 1/2 tsp.salt"], [(1, "Stir-fry, 2 - 3 eggs, 1/2 tsp.salt")]),
        (["IMG 1.HEIC", "-", "red", "meat"], [(1, Path("IMG 1.HEIC")), (-1, "red meat")]),
    ],
)
def test_terms(words, terms):
    assert parse_terms(words) == terms


def test_a_photo_finds_its_recipe(dishes):
    found = dishes.find(PHOTO, top=5)
    assert ("Spinach Soup", ["spinach", "lentil", "garlic"]) in zip(found["title"], found["foods"], strict=True)
    assert found["score"].is_monotonic_decreasing


def test_a_text_finds_photos(dishes):
    found = dishes.find("Beet Salad. beet, apple, leek", top=3)
    assert all(Path(photo).is_file() for photo in found["photo"])
    assert ["beetroot", "apple", "leek"] in found["foods"].tolist()


def test_arithmetic_swaps_one_food_for_another(dishes):
    found = dishes.find(PHOTO, top=3, minus=paint("garlic", "soup"), plus=paint("apple", "soup"))
    assert all("apple" in foods and "garlic" not in foods for foods in found["foods"])


def test_words_steer_a_photo(dishes):
    found = dishes.find(PHOTO, top=3, minus="garlic", plus="apple")
    assert all("apple" in foods and "garlic" not in foods for foods in found["foods"])


@pytest.mark.parametrize(
    ("query", "options", "message"),
    [
        ("dinner.jpg", {}, "cannot read dinner.jpg"),
        (" ", {}, "give a photo or some words"),
        ("soup " * 5000, {}, "longer than the limit"),
        ("soup", {"plus": ["leek"] * 20}, "at most 20 terms"),
        ("soup", {"minus": "soup"}, "cancel each other out"),
        ("soup", {"top": 0}, "at least 1"),
    ],
    ids=range(6),
)
def test_bad_queries_are_refused(dishes, query, options, message):
    with pytest.raises(InputError, match=message):
        dishes.find(query, **options)


def test_a_recipe_without_a_photo_can_be_found(results):
    photos = pd.read_parquet(results / files.PHOTOS)
    photos.iloc[:-1].to_parquet(results / files.PHOTOS)
    found = Dishes(results).find(PHOTO, top=1000)
    assert found.loc[found["photo"].isna(), "id"].tolist() == ["r359"]


def test_the_command_links_foods_to_the_lexicon_and_the_literature(results, tmp_path, monkeypatch):
    evidence = [{"effect": "antioxidant", "abstracts": 7, "id": "123", "pmid": "123"}]
    monkeypatch.setattr("veg2vec.recipes.dishes.evidence_for", lambda foods, results: {"spinach": evidence})
    PHOTO.save(tmp_path / "dinner.jpg")
    [recipe] = json.loads(run(results, tmp_path / "dinner.jpg", "--json", "--top", 1).output)
    foods = {food["food"]: food for food in recipe["literature"]}
    assert foods["spinach"]["species"] == "Spinacia oleracea"
    assert (foods["spinach"]["evidence"], foods["garlic"]["evidence"]) == (evidence, [])
    assert "garlic" in foods["garlic"]["pubmed"]
    assert "spinach (Spinacia oleracea), in 1" in run(results, tmp_path / "dinner.jpg").output


def test_the_command_prints_no_control_characters(results):
    recipes = pd.read_parquet(results / files.RECIPES)
    recipes.assign(title="Soup\a\0!").to_parquet(results / files.RECIPES)
    assert " 1. Soup!" in run(results, "soup").output


def test_the_command_explains_missing_results(tmp_path):
    result = run(tmp_path, "soup")
    assert (result.exit_code, result.output.count("\n")) == (1, 1)
    assert "run the recipes target" in result.output


def test_the_page_answers_an_upload_and_keeps_titles_as_text(results):
    recipes = pd.read_parquet(results / files.RECIPES)
    recipes.assign(title="<script>" + recipes["title"], url="javascript:go()").to_parquet(results / files.RECIPES)
    file = io.BytesIO()
    PHOTO.convert("RGBA").save(file, "PNG")
    page = upload(results, file.getvalue()).text
    assert "&lt;script&gt;Spinach Soup" in page
    assert "Spinacia oleracea" in page
    assert "javascript:" not in page


def test_the_page_refuses_what_is_no_photo(trained):
    wrong, large = (upload(trained.results, content) for content in (b"%PDF", bytes(MAX_REQUEST_BYTES)))
    assert (wrong.status_code, large.status_code) == (400, 413)
    assert "&lt;b&gt;dinner&lt;/b&gt;.png is not an image" in wrong.text
    assert "over the limit of 25 MB" in large.text
    assert "Choose a photo" in upload(trained.results, None, minus="soup").text


def test_the_page_reads_a_typed_path_as_words(trained, tmp_path):
    assert upload(trained.results, None, text=str(tmp_path / "absent.jpg")).status_code == 200


def test_the_most_active_region_is_where_the_food_is(trained):
    finder = DishFinder(trained.results)
    photo = paint("tomato", side=64)
    photo.paste(paint("leek"), (32, 0))
    assert most_active_region(finder, photo, finder.embed_photos([paint("leek")])[0]) == (32, 0, 64, 32)


def test_the_report_shows_examples_and_units(trained, results):
    finder = DishFinder(results)
    units = inspect_units(finder, results, seed=1)
    assert units.groupby("unit")["kind"].nunique().tolist() == [3, 3, 3]
    units.to_parquet(results / files.UNITS)
    example_retrievals(finder, trained.split.test, seed=1).to_parquet(results / files.EXAMPLES)
    trained.scores.to_parquet(results / files.RETRIEVAL)
    section = build(results)
    galleries = [block for block in section.blocks if isinstance(block, Gallery)]
    assert len(galleries) == 3 + 3 + 2 + 3
    assert all(jpeg.startswith(b"\xff\xd8") for gallery in galleries for jpeg, _ in gallery.images)
    assert f"{trained.scores['recall_at_10'].iloc[0]:.0%}" in section.findings[0]
