import numpy as np
import pytest

from painted_recipes import paint, save_network
from veg2vec.errors import InputError
from veg2vec.recipes.encoders import Encoders, copy_encoders
from veg2vec.recipes.features import photo_features
from veg2vec.recipes.storage import read_vectors, write_vectors


@pytest.mark.parametrize("kind", ["dinov2", "vit", "siglip"])
def test_each_family_of_backbones_tells_photos_apart(kind, tmp_path):
    copy_encoders(tmp_path / "copy", save_network(kind, tmp_path / kind))
    photos = [paint("leek"), paint("beet", side=3), paint("leek", side=90)]
    leek, beet, larger_leek = Encoders(tmp_path / "copy").encode_photos(photos)
    assert np.linalg.norm(leek - larger_leek) < 0.1 * np.linalg.norm(leek - beet)


def test_an_image_text_backbone_reads_the_recipes_itself(tmp_path):
    copy_encoders(tmp_path / "copy", save_network("siglip", tmp_path / "siglip"), str(tmp_path / "unused"))
    encoders = Encoders(tmp_path / "copy")
    together = encoders.encode_texts(["leek soup", "apple walnut beet salad " * 20])
    assert encoders.aligned
    assert together.shape == (2, 64)
    np.testing.assert_allclose(encoders.encode_texts(["leek soup"])[0], together[0], atol=0.05)


def test_a_text_model_is_no_backbone(tmp_path):
    with pytest.raises(InputError, match="cannot load the image backbone"):
        copy_encoders(tmp_path / "copy", save_network("bert", tmp_path / "bert"))


def test_shards_add_up_to_the_whole_even_if_one_is_empty(trained, tmp_path):
    shards = [tmp_path / f"{number}.parquet" for number in range(3)]
    for path, shard in zip(shards, [(1, 1000), (1, 2), (2, 2)], strict=True):
        write_vectors(photo_features(trained.photos, trained.encoders, *shard, 1), path)
    np.testing.assert_allclose(read_vectors(*shards), trained.features, atol=0.02)
