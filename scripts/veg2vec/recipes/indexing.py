"""The job that trains the default model, scores it, and places the whole collection in its space."""

from pathlib import Path

import pandas as pd

from veg2vec.arrays import Float32s
from veg2vec.config.recipes import RecipesConfig
from veg2vec.neural.training import prepare
from veg2vec.recipes import files
from veg2vec.recipes.contrastive import ContrastiveModel
from veg2vec.recipes.pairs import Split
from veg2vec.recipes.retrieval import score_retrieval
from veg2vec.recipes.storage import write_vectors


def build_index(
    photos: Float32s,
    captions: Float32s,
    split: Split,
    aligned: bool,
    config: RecipesConfig,
    threads: int,
    folder: Path,
) -> pd.DataFrame:
    """Write the model and both sides' vectors to `folder`, and return the scores on the test pairs."""
    device = prepare(config.seed, threads)
    model = ContrastiveModel(photos.shape[1], captions.shape[1], aligned).to(device)
    model.learn(photos, captions, split, config.epochs, config.seed)
    model.save(folder / Path(files.MODEL).name)
    write_vectors(model.photo_vectors(photos), folder / Path(files.PHOTO_VECTORS).name)
    write_vectors(model.recipe_vectors(captions), folder / Path(files.RECIPE_VECTORS).name)

    test = split.test
    scores = [model.score("default", photos, captions, test, config.seed)]
    if aligned:
        scores.append(score_retrieval("zero-shot", photos[test.photos], captions[test.recipes], config.seed))
    return pd.concat(scores)
