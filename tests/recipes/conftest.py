from importlib.util import find_spec
from types import SimpleNamespace

import pytest

from painted_recipes import save_network, write_recipe1m

collect_ignore_glob = [] if find_spec("torch") and find_spec("ijson") else ["test_*.py"]


@pytest.fixture(scope="session")
def trained(tmp_path_factory, lexicon):
    """The default model's jobs, run in order on painted recipes."""
    from veg2vec.config.recipes import RecipesConfig
    from veg2vec.recipes import files
    from veg2vec.recipes.collection import write_collection
    from veg2vec.recipes.encoders import Encoders, copy_encoders
    from veg2vec.recipes.features import caption_features, photo_features
    from veg2vec.recipes.foods import write_foods
    from veg2vec.recipes.indexing import build_index
    from veg2vec.recipes.pairs import Split
    from veg2vec.recipes.screening import screen_photos

    root = tmp_path_factory.mktemp("recipes")
    data, results = root / "data", root / "results"
    recipes, photos, encoders = (results / name for name in (files.RECIPES, files.PHOTOS, files.ENCODERS))
    for folder in (results / "lexicon", encoders):
        folder.mkdir(parents=True)
    write_recipe1m(data)
    lexicon.save(results / "lexicon")
    write_collection(data, recipes)
    screen_photos(recipes, photos, results / files.SKIPPED, threads=2)
    write_foods(recipes, lexicon, results / files.FOODS)
    copy_encoders(encoders, save_network("resnet", root / "resnet"), save_network("bert", root / "bert"))
    features, captions = (
        photo_features(photos, encoders, 1, 1, 1),
        caption_features(recipes, encoders, 1, 1, 1),
    )
    split = Split.load(recipes, photos)
    aligned = Encoders(encoders).aligned
    scores = build_index(features, captions, split, aligned, RecipesConfig(), 1, recipes.parent)
    return SimpleNamespace(
        data=data,
        results=results,
        recipes=recipes,
        photos=photos,
        encoders=encoders,
        features=features,
        captions=captions,
        split=split,
        scores=scores,
    )
