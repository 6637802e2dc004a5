import io
import json
import shutil

import pandas as pd
import pytest
from click.testing import CliRunner

from pantry import write_logs
from study import planned_jobs, snakemake
from veg2vec.cli.main import main
from veg2vec.meals import coder as coder_module
from veg2vec.web.app import create_app

DIARY = "Date;Meal;Food\nMon;lunch;200 g rice and 2 pears\nMon;snack;nothing\nTue;lunch;=100 g apple\n"


@pytest.fixture
def meal(meal_results):
    def run(*arguments, results=meal_results):
        return CliRunner().invoke(main, ["meal", *map(str, arguments), "--results", str(results)])

    return run


@pytest.fixture
def diary(tmp_path):
    (tmp_path / "diary.csv").write_text(DIARY)
    return tmp_path / "diary.csv"


def test_json(meal):
    (food,) = json.loads(meal("two slices of rye bread", "--json", "--top", 2).stdout)
    assert (food["text"], food["food_id"], food["description"]) == ("rye bread", "18001", "Bread, rye")
    assert (food["grams"], len(food["alternatives"]), food["method"]) == (64, 1, "reranker")
    assert json.loads(meal("a long walk", "--json").stdout) == []


def test_plain_output_from_unquoted_words(meal):
    output = meal("a", "pear").stdout
    assert "pear: Pears, raw [09002]" in output
    assert "180 g (1 × medium, assumed)" in output
    assert "Total: energy 103 kcal" in output
    assert "Method: reranker" in output


def test_a_database_alone_is_enough(meal, sr_folder, tmp_path):
    result = meal("a pear", "--usda", sr_folder, results=tmp_path)
    assert "Pears, raw" in result.stdout
    assert "Method: word-matching" in result.stdout
    assert "set meals.usda" in meal("a pear", results=tmp_path).stderr


def test_without_the_extra_word_matching_answers_and_says_so(meal, meal_results, tmp_path, monkeypatch):
    results = shutil.copytree(meal_results, tmp_path / "results")
    (results / "meals/published").mkdir()
    (results / "meals/published/cnn.safetensors").touch()
    monkeypatch.setattr(coder_module, "is_available", lambda: False)
    result = meal("a pear", "--method", "cnn", "--json", results=results)
    assert json.loads(result.stdout)[0]["method"] == "word-matching"
    assert "neural extra" in result.stderr


def test_a_diary_becomes_a_table_that_loses_no_entry(meal, diary, tmp_path):
    assert meal("--diary", diary, "--output", tmp_path / "coded.csv").exit_code == 0
    table = pd.read_csv(tmp_path / "coded.csv", dtype=str, keep_default_na=False)
    assert table[["line", "Date", "Meal", "food_id", "grams"]].to_numpy().tolist() == [
        ["2", "Mon", "lunch", "20002", "200.0"],
        ["2", "Mon", "lunch", "09002", "360.0"],
        ["3", "Mon", "snack", "", ""],
        ["4", "Tue", "lunch", "09001", "100.0"],
    ]
    assert table["entry"][3] == "'=100 g apple"


def test_totals_by_day(meal, diary):
    days = json.loads(meal("--diary", diary, "--sum-by", "date", "--json").stdout)
    assert [(day["Date"], day["foods"], day["assumed"]) for day in days] == [("Mon", 2, 1), ("Tue", 1, 0)]
    assert days[0]["energy_kcal"] == pytest.approx(260 + 3.6 * 57)
    assert "has no column 'week'" in meal("--diary", diary, "--sum-by", "week").stderr


@pytest.mark.parametrize(
    ("name", "content", "grams"),
    [
        ("diary.txt", "50 g rice, 10 g butter\n\n2 eggs\n", [50, 10, 100]),
        ("diary.csv", "food,amount,unit\nrice,0.5,cup\neggs,2,\nbutter,10 g,\n", [79, 100, 10]),
        ("diary.txt", "Day\tFood\tGrams\n1\trice\t150\n", [150]),
        ("diary.csv", "Food,Amount\n2 eggs,2\n", [100]),
        ("diary.csv", "Food,Amount\napple and pear,300 g\n", [150, 150]),
        ("diary.csv", "Food,Weight (oz),Servings\nrice,2,\nrice,,2\n", [56.699, 316]),
        ("diary.csv", "Meal,What I ate\nlunch,150 g rice\n", [150]),
        ("diary.csv", "Food,Weight (g)\n2 eggs,130\nrice,\n", [130, 158]),
    ],
)
def test_other_diary_layouts(meal, tmp_path, name, content, grams):
    (tmp_path / name).write_text(content)
    assert [food["grams"] for food in json.loads(meal("--diary", tmp_path / name, "--json").stdout)] == grams


def test_a_diary_is_not_summed_or_read_wrongly_in_silence(meal, diary):
    diary.write_text("Date,Food\nMon,a pear\n,an apple\nTue,rice\n,an egg\n")
    assert "line 3: Date '' is empty" in meal("--diary", diary, "--sum-by", "date").stderr
    diary.write_text("Food,Amount\nbutter,10\nchicken,80\n")
    assert "line 3: amount '80' has no unit" in meal("--diary", diary).stderr
    diary.write_text("Meal,Notes\nlunch,a pear\ndinner,rice\n")
    assert "no entry of the diary names a food; the first is 'lunch'" in meal("--diary", diary).stderr


def test_totals_say_what_they_leave_out(meal, diary, tmp_path):
    own = tmp_path / "own.csv"
    own.write_text("name,kcal,protein\nInjera,90,3\nShiro,120,\n")
    diary.write_text(
        "Date,Food,Note\n,,optional\nMon,100 g injera + 100 g shiro\nMon,sushi\nMon,the usual\nTue,100 g injera\nTue,\n"
    )
    monday, tuesday = json.loads(meal("--diary", diary, "--sum-by", "date", "--usda", own, "--json").stdout)
    figures = ["foods", "unmatched", "entries_without_food", "energy_kcal", "protein_g", "fat_g"]
    assert [monday[name] for name in figures] == [2, 1, 1, 210, 3, None]
    assert [tuesday[name] for name in figures] == [1, 0, 0, 90, 3, None]
    assert monday["unknown_values"].startswith("protein_g (1), fat_g (2)")
    assert tuesday["unknown_values"].startswith("fat_g (1)")

    total = "Total: energy 210 kcal (unknown for 1 of 3 foods), protein 3.0 g (unknown for 2 of 3 foods)\n"
    assert total in meal("100 g injera, 100 g shiro and sushi", "--usda", own).stdout


def test_misuse_is_refused_and_the_diary_survives(meal, diary):
    assert "is an input" in meal("--diary", diary, "--output", diary).stderr
    assert diary.read_text() == DIARY
    assert "give --diary" in meal(diary).stderr
    assert "either a meal" in meal().stderr


def test_the_page_codes_a_meal_and_keeps_text_as_text(meal_results):
    client = create_app(meal_results).test_client()
    assert "<textarea" in client.get("/meal").text
    page = client.post("/meal", data={"text": "a pear </textarea><script>"}).text
    assert "Pears, raw" in page
    assert "assumed" in page
    assert "<script>" not in page
    assert "(unknown for 1 of 2 foods)" in client.post("/meal", data={"text": "sushi and a pear"}).text
    assert "No food found" in client.post("/meal", data={"text": "a long walk"}).text
    assert client.post("/meal", data={"text": "pear " * 3000}).status_code == 400


def test_the_page_codes_a_diary(meal_results):
    client = create_app(meal_results).test_client()
    reply = client.post("/meal", data={"diary": (io.BytesIO(DIARY.encode()), "week.csv")})
    assert pd.read_csv(io.BytesIO(reply.data))["grams"].sum() == 660
    refused = client.post("/meal", data={"diary": (io.BytesIO(b"a,b\n1,2\n"), "week.csv")})
    assert refused.status_code == 400
    assert "week.csv has no column named" in refused.text


def test_the_target_runs_on_a_database_alone_and_plans_more_with_logs(sr_folder, meal, tmp_path):
    settings = {"usda": str(sr_folder), "generated_meals": 300, "cnn_epochs": 0}
    (tmp_path / "config.yaml").write_text(json.dumps({"meals": settings}))
    snakemake(tmp_path, "meals")
    (food,) = json.loads(meal("2 pears", "--json", results=tmp_path / "results").stdout)
    assert (food["food_id"], food["concept"], food["method"]) == ("09002", "pear", "reranker")

    settings["logs"] = {"train": str(write_logs(tmp_path / "train.tsv", 50, seed=0))}
    (tmp_path / "config.yaml").write_text(json.dumps({"meals": settings}))
    planned = planned_jobs(tmp_path, "meals")
    assert planned["train_meal_reranker"] == 2
    assert "read_food_database" not in planned


def test_the_target_names_its_missing_setting(tmp_path):
    output = snakemake(tmp_path, "meals", "--dry-run", check=False)
    assert "meals.usda is not set" in output
    assert "Traceback" not in output


def test_plant_foods_carry_the_literature_of_the_same_results(study, meal_results, meal, tmp_path):
    results = shutil.copytree(meal_results, tmp_path / "results", ignore=shutil.ignore_patterns("lexicon"))
    for name in ("mentions", "lexicon", "corpus"):
        (results / name).symlink_to(study / "results" / name)
    foods = json.loads(meal("apple, pear, banana, grapes, broccoli, garlic, tea", "--json", results=results).stdout)
    links = [(food["concept"], link) for food in foods for link in food["evidence"]]
    named = pd.read_parquet(results / "mentions/mentions.parquet").astype("str").groupby("id")["concept"].agg(set)
    assert links
    assert all({concept, link["effect"]} <= named[link["id"]] for concept, link in links)
