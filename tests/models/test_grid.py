import pytest

from veg2vec.config.root import load_config
from veg2vec.errors import InputError


def models(*grid):
    return load_config(overrides={"embeddings": {"grid": list(grid)}}).embeddings.models


def test_an_entry_is_a_product_with_readable_ids():
    grid = models({"model": ["skipgram", "cbow"], "corpus": "kept", "vector_size": [50, 100], "sample": "1e-3"})
    assert list(grid) == [f"{model}-kept-{size}d-sample0.001" for model in ("skipgram", "cbow") for size in (50, 100)]


def test_equal_settings_are_one_model_however_they_are_spelled():
    assert len(models({"window": 5, "sample": "1e-5"}, {"sample": 0.00001, "window": "5", "seed": 1})) == 1


def test_ids_survive_a_growing_grid():
    assert models({"window": 5}).items() <= models({"window": [3, 5], "seed": [1, 2]}).items()


def test_a_setting_that_a_model_ignores_does_not_multiply_it():
    grid = models({"model": ["skipgram", "fasttext"], "max_n": [4, 5]})
    assert [spec.model for spec in grid.values()] == ["skipgram", "fasttext", "fasttext"]


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"windw": 5}, r"embeddings.grid.0.windw: .*'window'"),
        ({"window": [5, 0]}, r"embeddings.grid.0.window: .*got 0"),
        ({"size": 100}, "vector_size"),
        ({"iter": 5}, "epochs"),
        ({"epochs": []}, "'epochs' is empty"),
        ({"hs": 1}, "needs engine: gensim"),
        ({"negative": 0}, "trains nothing"),
        ({"model": "glove", "engine": "gensim"}, "no GloVe"),
        ({"model": "fasttext", "min_n": 7}, "above max_n"),
    ],
)
def test_a_bad_entry_gets_one_line(entry, message):
    with pytest.raises(InputError, match=message) as error:
        models(entry)
    assert "\n" not in str(error.value)
