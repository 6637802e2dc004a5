import numpy as np
import pytest

from veg2vec.recipes.retrieval import match_ranks, score_retrieval


def test_ranks_in_both_directions():
    photos = np.array([[1, 0], [0.9, 0.1], [-1, 0]], np.float32)
    recipes = np.array([[5, 0], [0, 1], [-1, 0]], np.float32)
    ranks = match_ranks(photos, recipes)
    assert (ranks["image-recipe"].tolist(), ranks["recipe-image"].tolist()) == ([1, 2, 1], [1, 1, 1])


@pytest.mark.parametrize("value", [1, 0, np.nan])
def test_a_collapsed_model_comes_last(value):
    vectors = np.full((20, 1), value, np.float32)
    assert score_retrieval("flat", vectors, vectors, seed=1)["median_rank"].tolist() == [20, 20]


@pytest.mark.parametrize(("pairs", "draws"), [(1000, 1), (1500, 10)])
def test_random_vectors_score_at_chance_among_a_thousand(pairs, draws):
    photos, recipes = np.random.default_rng(0).normal(size=(2, pairs, 8)).astype(np.float32)
    scores = score_retrieval("random", photos, recipes, seed=1)
    assert scores[["pairs", "draws"]].to_numpy().tolist() == [[1000, draws]] * 2
    assert scores["median_rank"].between(450, 550).all()
    assert scores["recall_at_10"].between(0.002, 0.02).all()
