import itertools
import shutil

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from veg2vec.config.meals import MealsConfig
from veg2vec.errors import InputError
from veg2vec.meals import files
from veg2vec.meals.alignment import align
from veg2vec.meals.coder import MealCoder
from veg2vec.meals.database import import_database
from veg2vec.meals.evaluation import evaluate_meals
from veg2vec.meals.logs import logged_meals, read_logs
from veg2vec.meals.network import Network
from veg2vec.meals.scoring import among, energy_errors, score
from veg2vec.meals.spans import LabelledMeal, LoggedMeal, Span
from veg2vec.meals.training import train_reranker
from veg2vec.meals.viterbi import best_path, place_foods
from veg2vec.report.render import write_report

seeds = st.integers(0, 10_000)


def runs(path):
    return [food for food, _ in itertools.groupby(path) if food >= 0]


def total_gain(path, gains):
    return sum(gains[word, food] for word, food in enumerate(path) if food >= 0)


@given(seeds)
def test_free_decoding_finds_the_best_of_all_paths(seed):
    gains = np.random.default_rng(seed).normal(size=(5, 2)).astype(np.float32)

    def value(path):
        return total_gain(path, gains) - 0.4 * len(runs(path))

    best = max(map(value, itertools.product((-1, 0, 1), repeat=5)))
    assert value(best_path(gains, 0.4)) == pytest.approx(best, abs=1e-5)


@given(seeds)
def test_constrained_decoding_finds_the_best_single_span_for_each_food(seed):
    rng = np.random.default_rng(seed)
    gains, can_bound = rng.normal(size=(5, 2)).astype(np.float32), rng.random(5) < 0.7

    def is_allowed(path):
        places = [np.flatnonzero(np.array(path) == food) for food in runs(path)]
        return len(set(runs(path))) == len(places) and all(can_bound[at[[0, -1]]].all() for at in places)

    best = max(total_gain(path, gains) for path in filter(is_allowed, itertools.product((-1, 0, 1), repeat=5)))
    placed = place_foods(LoggedMeal(["w"] * 5, [0, 1]), gains, can_bound)
    found = sum(gains[start:end, food].sum() for (start, end), food in zip(*placed[1:], strict=True))
    assert found == pytest.approx(best, abs=1e-5)


def test_alignment_recovers_spans_from_meal_level_labels(meal_results, catalogue):
    names = {}
    for meal in align(logged_meals(meal_results / "meals", "train", catalogue), catalogue):
        for (start, end), food in zip(meal.extents, meal.foods, strict=True):
            names.setdefault(catalogue.foods["food_id"][food], []).append(" ".join(meal.words[start:end]))
    for food_id, name in {"09005": "oj", "22001": "macaroni and cheese", "18001": "rye bread"}.items():
        assert names[food_id].count(name) > 0.9 * len(names[food_id])


def test_the_network_gradient_matches_finite_differences():
    rng = np.random.default_rng(0)
    network, features = Network(rng.normal(size=(4, 5)), rng.normal(size=5)), rng.normal(size=(6, 7, 3))
    answers = rng.integers(7, size=6)

    def loss():
        return -np.log(network.probabilities(features)[np.arange(6), answers]).mean()

    for weights, gradient in zip(vars(network).values(), network.gradients(features, answers), strict=True):
        for at in np.ndindex(weights.shape):
            before = loss()
            weights[at] += 1e-7
            assert (loss() - before) / 1e-7 == pytest.approx(gradient[at], abs=1e-4)
            weights[at] -= 1e-7


def span(start, *foods):
    return Span(start, start + 1, np.array(foods), np.linspace(0.5, 0.1, len(foods)))


def test_scores_by_hand():
    meals = [LoggedMeal([], [1, 2, 3]), LoggedMeal([], [4])]
    answers = [[span(0, 1, 9), span(1, 9, 2), span(2, 1)], [span(0, 5, 6, 7, 8, 9, 4)]]
    assert score(meals, answers) == pytest.approx(
        {"precision": 1 / 3, "recall": 1 / 4, "f1": 2 / 7, "top5_recall": 2 / 4, "spans_per_food": 1}
    )
    narrowed = score(*among(meals, answers, {2, 3}))
    assert (narrowed["precision"], narrowed["recall"]) == (1, 0.5)
    located = [LabelledMeal([], [(1, 2), (5, 6)], [2, 3]), LabelledMeal([], [(0, 1)], [4])]
    assert energy_errors(located, answers, np.arange(10.0) * 10).tolist() == [70, 10]


def test_logs_forgive_spreadsheets_and_hold_out_missing_splits(meal_results, tmp_path):
    path = tmp_path / "logs.csv"
    path.write_text("Meal,Food IDs\n" + "".join(f'pear {n},"9002; 1001.0"\n' for n in range(40)) + "pear,\n")
    read_logs({"train": path}, meal_results / "meals", 0, tmp_path / "logs.parquet")
    logs = pd.read_parquet(tmp_path / "logs.parquet")
    assert logs["split"].value_counts().to_dict() == {"train": 37, "dev": 2, "test": 1}
    assert logs["meal"].is_unique
    assert logs["food_ids"][0].tolist() == ["09002", "01001"]


def test_logs_for_another_database_name_the_line(meal_results, tmp_path):
    path = tmp_path / "logs.csv"
    path.write_text("meal,food_ids\npear,09002\nmilk and tea,14002 11100000\n")
    with pytest.raises(InputError, match="line 3: food_ids '11100000' is not an id in the food database"):
        read_logs({"train": path}, meal_results / "meals", 0, tmp_path / "logs.parquet")


def test_a_model_of_another_database_is_refused(meal_results, tmp_path):
    folder = shutil.copytree(meal_results / "meals", tmp_path / "meals")
    pd.read_parquet(folder / files.FOODS)[::-1].to_parquet(folder / files.FOODS, index=False)
    with pytest.raises(InputError, match="another food database"):
        MealCoder.load(tmp_path)


def evaluate(results, config, *, published):
    evaluate_meals(results / "meals", config, results / "meals/scores.parquet", published=published)
    scores = pd.read_parquet(results / "meals/scores.parquet").query("task == 'all' and split == 'test'")
    return scores.set_index(["method", "trained_on"])


def report(results):
    (results / "report").mkdir()
    write_report(results, ["meals"], {"report": {"title": "Meals"}}, results / "report")
    return (results / "report/index.html").read_text()


def test_logs_beat_no_logs_and_each_figure_is_labelled(meal_results, meals_config, tmp_path):
    results = shutil.copytree(meal_results, tmp_path / "results")
    f1 = evaluate(results, meals_config, published=False)["f1"]
    assert f1["reranker, any form", "logs"] > 0.9 > f1["reranker", "generated"] > 0.6
    assert "need the neural extra" in report(results)


def test_without_logs_the_figures_are_marked_as_generated(meal_results, meals_config, tmp_path):
    results = shutil.copytree(meal_results, tmp_path / "results")
    read_logs({}, results / "meals", 0, results / "meals" / files.LOGS)
    assert set(evaluate(results, meals_config, published=False)["scored_on"]) == {"generated"}
    assert "These figures come from generated meals" in report(results)


def test_the_published_system_learns_from_meal_level_labels(meal_results, meals_config, tmp_path):
    pytest.importorskip("torch")
    from veg2vec.meals.published.inspection import inspect_encoders
    from veg2vec.meals.published.training import train_published

    results = shutil.copytree(meal_results, tmp_path / "results")
    folder = results / "meals"
    (folder / files.PUBLISHED).mkdir()
    train_published(folder, meals_config, 1, folder / files.PUBLISHED)
    inspect_encoders(folder, meals_config, folder / "profiles.parquet", folder / "neighbours.parquet")

    f1 = evaluate(results, meals_config, published=True)["f1"]
    assert f1["cnn", "logs"] > 0.8
    assert f1["cnn", "logs"] > f1["cnn, no decoding", "logs"]
    assert f1["crf with lookup", "logs"] > 0.6
    coded = MealCoder.load(results, "cnn").code(["i had some pear and a cup of tea .", ""])
    assert coded[["food_id", "method"]].to_numpy().tolist() == [["09002", "cnn"], ["14002", "cnn"]]
    neighbours = pd.read_parquet(folder / "neighbours.parquet")
    assert neighbours.groupby("food_id").size().eq(5).all()
    assert "Each word&#39;s score" in report(results)


@pytest.mark.parametrize("names", ["Injera", "Injera\n???\nCrème brûlée"])
def test_a_tiny_database_trains(names, tmp_path):
    folder, config = tmp_path / "meals", MealsConfig(generated_meals=100)
    (folder / files.RERANKER).mkdir(parents=True)
    (tmp_path / "own.csv").write_text(f"name\n{names}\n", "utf-8")
    import_database(tmp_path / "own.csv", None, folder / files.FOODS, folder / files.PORTIONS)
    read_logs({}, folder, 0, folder / files.LOGS)
    train_reranker(folder, config, folder / files.RERANKER, use_logs=True)
    assert evaluate(tmp_path, config, published=False)["f1"]["reranker", "generated"] > 0.8
    assert MealCoder.load(tmp_path).code(["some injera"])["food_id"].tolist() == ["Injera"]
