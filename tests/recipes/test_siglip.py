import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from painted_recipes import paint, save_network
from veg2vec.config.recipes import RecipesConfig
from veg2vec.recipes import files
from veg2vec.recipes.backbone import Backbone
from veg2vec.recipes.encoders import copy_encoders
from veg2vec.recipes.finder import DishFinder
from veg2vec.recipes.indexing import build_index
from veg2vec.recipes.photos import open_photo
from veg2vec.recipes.siglip import Siglip, is_siglip
from veg2vec.recipes.storage import read_rows

TEXTS = ["leek soup", "  Beet-Salad,  with APPLE!\n", "lentil " * 40, "crème brûlée 寿司"]


@pytest.fixture(scope="module")
def encoders(tmp_path_factory):
    """Every weight is shaken, since biases start at zero and would hide a slip."""
    folder = tmp_path_factory.mktemp("siglip")
    copy_encoders(folder / "copy", save_network("siglip", folder / "network"))
    path, rng = folder / "copy/backbone/model.safetensors", np.random.default_rng(0)
    shaken = {name: array + rng.normal(0, 0.1, array.shape).astype("f4") for name, array in load_file(path).items()}
    save_file(shaken, path, {"format": "pt"})
    return folder / "copy"


def test_features_equal_those_of_transformers(encoders):
    ours, reference = Siglip(encoders / "backbone"), Backbone(encoders / "backbone", full_precision=True)
    photos = [paint("leek", "beet", "apple").rotate(30), paint("lemon", "soup", side=3), paint("leek").resize((90, 40))]
    np.testing.assert_allclose(ours.encode_photos(photos), reference.encode_photos(photos), atol=1e-4)
    np.testing.assert_allclose(ours.encode_texts(TEXTS), reference.encode_texts(TEXTS), atol=1e-4)


def test_another_network_is_left_to_transformers(encoders, trained, tmp_path):
    changed = shutil.copytree(encoders / "backbone", tmp_path / "changed")
    config = json.loads((changed / "config.json").read_text())
    config["text_config"]["hidden_act"] = "relu"
    (changed / "config.json").write_text(json.dumps(config))
    assert is_siglip(encoders / "backbone")
    assert not is_siglip(changed)
    assert not is_siglip(trained.encoders / "backbone")


def test_a_query_lands_where_training_put_its_photo_and_loads_no_pytorch(encoders, trained, tmp_path):
    results = shutil.copytree(trained.results, tmp_path / "results", ignore=shutil.ignore_patterns("encoders"))
    shutil.copytree(encoders, results / files.ENCODERS)
    paths = read_rows(trained.photos, range(len(trained.features)), ["path"])["path"].to_pylist()
    photos = [open_photo(Path(path)) for path in paths]
    features = Backbone(encoders / "backbone", full_precision=True).encode_photos(photos)
    build_index(features, features[:, ::-1].copy(), trained.split, True, RecipesConfig(), 1, results / "recipes")
    finder = DishFinder(results)
    np.testing.assert_allclose(finder.embed_photos(photos[:3]), finder.photo_vectors[:3], atol=1e-5)

    script = "import sys, veg2vec; veg2vec.load(sys.argv[1]).dish(sys.argv[2], plus='leek'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script, results, paths[0]], text=True).split()
    assert not {"torch", "transformers"}.intersection(modules)
