"""The jobs that train and score the baselines."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.parquet as pq

from veg2vec.config.recipes import RecipesConfig
from veg2vec.neural.training import prepare
from veg2vec.recipes.baselines.cca import fit_cca
from veg2vec.recipes.baselines.classes import DishClasses
from veg2vec.recipes.baselines.im2recipe import Im2Recipe
from veg2vec.recipes.baselines.steps import learn_step_vectors
from veg2vec.recipes.baselines.words import RecipeWords, train_words
from veg2vec.recipes.pairs import Split
from veg2vec.recipes.retrieval import score_retrieval
from veg2vec.recipes.storage import read_vectors


def score_baselines(
    recipes: Path, photos: Path, features: list[Path], config: RecipesConfig, threads: int
) -> pd.DataFrame:
    """CCA, im2recipe and its ablation share their features and words, and are scored on the test pairs."""
    settings, seed = config.baselines, config.seed
    device = prepare(seed, threads)
    split, photo_features = Split.load(recipes, photos), read_vectors(*features)
    test = split.test
    words = RecipeWords.load(recipes, train_words(recipes, settings.word_size, seed, threads))

    means = words.mean_vectors()
    photo_map, recipe_map = fit_cca(photo_features, means, split)
    scores = [score_retrieval("cca", photo_map(photo_features[test.photos]), recipe_map(means[test.recipes]), seed)]

    steps = learn_step_vectors(words, split.train.recipes, settings.hidden_size, settings.step_epochs, seed, device)
    titles = pq.ParquetFile(recipes).read(["title"])["title"].to_pylist()
    dishes = DishClasses(titles[row] for row in split.train.recipes)
    rows = np.arange(len(titles))
    for method, classes in {
        "im2recipe": np.array([*map(dishes.of, titles)]),
        "im2recipe-unregularised": None,
    }.items():
        # Seeded again, so that the ablation starts from the same weights.
        prepare(seed, threads)
        model = Im2Recipe(photo_features.shape[1], words, steps, classes, settings).to(device)
        model.learn(photo_features, rows, split, settings.epochs, seed)
        scores.append(model.score(method, photo_features, rows, test, seed))
    return pd.concat(scores)
