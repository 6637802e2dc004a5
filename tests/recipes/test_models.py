from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import torch

from painted_recipes import TEST_PAIRS
from veg2vec.config.recipes import RecipesConfig
from veg2vec.recipes.baselines.classes import FOOD_101, NO_CLASS, DishClasses
from veg2vec.recipes.baselines.im2recipe import cosine_margin_loss
from veg2vec.recipes.baselines.sequences import SequenceReader, Sequences
from veg2vec.recipes.baselines.stage import score_baselines
from veg2vec.recipes.baselines.steps import neighbouring_steps
from veg2vec.recipes.indexing import build_index
from veg2vec.recipes.storage import write_vectors

CHANCE = (TEST_PAIRS + 1) / 2


def test_the_default_model_is_far_above_chance(trained):
    assert trained.scores["direction"].tolist() == ["image-recipe", "recipe-image"]
    assert (trained.scores["median_rank"] < CHANCE / 10).all()


def test_wrong_test_pairs_score_at_chance_and_change_no_weight(trained, tmp_path):
    test = trained.split.test
    wrong = replace(trained.split, test=replace(test, photos=np.random.default_rng(0).permutation(test.photos)))
    scores = build_index(trained.features, trained.captions, wrong, False, RecipesConfig(), 1, tmp_path)
    assert (scores["median_rank"] > CHANCE * 0.7).all()
    weights = "model.safetensors"
    assert (tmp_path / weights).read_bytes() == (trained.recipes.parent / weights).read_bytes()


def test_an_aligned_model_improves_on_its_starting_point(trained, tmp_path):
    rng = np.random.default_rng(0)
    shared = rng.normal(size=(len(trained.features), 128))
    # Each side adds its own large offset to all of a row's values, which a correction can take away.
    photos, captions = (shared + rng.normal(scale=4, size=(2, len(shared), 1))).astype(np.float32)
    scores = build_index(photos, captions, trained.split, True, RecipesConfig(epochs=100), 1, tmp_path)
    recall = scores.groupby("method")["recall_at_1"].mean()
    assert recall["default"] > recall["zero-shot"] + 0.1


def test_the_baselines_are_far_above_chance(trained, tmp_path):
    write_vectors(trained.features, tmp_path / "features.parquet")
    config = RecipesConfig(baselines={"word_size": 24, "hidden_size": 32, "joint_size": 32, "epochs": 40})
    scores = score_baselines(trained.recipes, trained.photos, [tmp_path / "features.parquet"], config, 1)
    ranks = scores.groupby("method")["median_rank"].max()
    assert ranks.index.tolist() == ["cca", "im2recipe", "im2recipe-unregularised"]
    assert (ranks < CHANCE / 4).all()


def test_the_baselines_need_no_instructions(trained, tmp_path):
    table = pq.read_table(trained.recipes)
    empty = pa.array([[]] * len(table), pa.list_(pa.string()))
    pq.write_table(table.drop_columns("instructions").append_column("instructions", empty), tmp_path / "bare.parquet")
    write_vectors(trained.features, tmp_path / "features.parquet")
    config = RecipesConfig(baselines={"word_size": 24, "hidden_size": 16, "joint_size": 16})
    scores = score_baselines(tmp_path / "bare.parquet", trained.photos, [tmp_path / "features.parquet"], config, 1)
    assert (scores["median_rank"] < CHANCE / 2).all()


def test_the_margin_loss_ignores_pairs_that_are_far_enough_apart():
    loss = cosine_margin_loss(torch.tensor([[1.0, 0.05], [0.6, 0.5]]))
    assert loss.item() == pytest.approx(0.2 * (0 + 0.5) / 2 + 0.8 * (0 + 0.5) / 2)


def test_dish_classes_prefer_food_101_to_frequent_bigrams():
    classes = DishClasses(["Lentil Soup", "Easy Beef"] * 5 + ["Kale Chips"] * 4)
    assert len(set(FOOD_101)) == 101
    assert classes.names[101:] == [("lentil", "soup")]
    assert classes.of("Red lentil soups") == 101
    assert classes.of("Lentil Soup Pizzas") == classes.of("pizza") < 101
    assert classes.of("Kale Chips") == NO_CLASS


def test_steps_predict_start_and_end_markers_and_never_another_recipe():
    before, after = neighbouring_steps(Sequences.of([[0, 1, 2], [], [3]]))
    assert (before.tolist(), after.tolist()) == ([4, 0, 1, 4], [1, 2, 5, 5])


def test_a_sequence_reads_the_same_whatever_else_is_in_its_batch():
    table = np.random.default_rng(0).normal(size=(4, 3)).astype(np.float32)
    reader = SequenceReader(Sequences.of([[1, 2], [0, 3, 2, 1], [2, 1], []]), table, 5, 10, bidirectional=True)
    reader.directions[1].load_state_dict(reader.directions[0].state_dict())
    batch = reader(np.arange(4))
    assert not batch[3].any()
    torch.testing.assert_close(reader(np.array([0]))[0], batch[0])
    torch.testing.assert_close(batch[0, 5:], batch[2, :5])
