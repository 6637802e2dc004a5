import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer

from veg2vec.config.items import ItemsConfig
from veg2vec.config.phrases import PhrasesConfig
from veg2vec.embeddings import Embeddings, unit_rows
from veg2vec.errors import InputError
from veg2vec.items.neighbours import extremes
from veg2vec.items.pooling import sif_vectors
from veg2vec.items.similar import Items
from veg2vec.items.stage import embed_items
from veg2vec.phrases.learning import learn_phrases
from veg2vec.report.sections.items import build
from veg2vec.text.tokenized import TokenizedText

STYLES = {
    "Mellow": ["buttery", "creamy", "milky", "mild", "smooth", "soft"],
    "Fierce": ["sharp", "tangy", "pungent", "salty", "strong", "smoky"],
}


@pytest.fixture
def embed(tmp_path, lexicon):
    for name in ("lexicon", "items"):
        (tmp_path / name).mkdir()
    lexicon.save(tmp_path / "lexicon")

    def embed(table, **settings):
        if isinstance(table, list):
            pd.DataFrame(table, columns=["Name", "Text"]).to_csv(table := tmp_path / "table.csv", index=False)
        embed_items(table, tmp_path, ItemsConfig(**settings), tmp_path / "items")
        return {path.stem: pd.read_parquet(path) for path in (tmp_path / "items").iterdir()}

    return embed


def styled_rows():
    rng = np.random.default_rng(0)
    return [
        (f"{style} {number}", ", ".join(rng.permutation(words)[:3]))
        for style, words in STYLES.items()
        for number in range(30)
    ]


def test_items_of_one_style_are_neighbours_and_twins_score_one(embed, tmp_path):
    extra = [("Twin", "mild, soft"), ("Twin", "Soft; Mild"), ("Blank", "NA"), ("Dashes", "?? 125")]
    tables = embed([*styled_rows(), *extra], top=3)
    pairs = tables["neighbours"].query("item > 'A' and item < 'T' and other < 'T'")
    assert ((pairs["item"].str[0] == pairs["other"].str[0]) == (pairs["side"] == "most")).all()
    assert tables["unscored"][["line", "reason"]].to_numpy().tolist() == [
        [64, "no text"],
        [65, "no known word"],
    ]
    assert len(tables["items"].dropna()) == 62

    items = Items(tmp_path)
    assert items.similar("twin", top=1).iloc[0].tolist() == ["Twin (2)", 1, "Soft; Mild"]
    assert items.similar("Twin", least=True)["item"].str.startswith("Fierce").all()
    with pytest.raises(InputError, match="in the table, but has no text"):
        items.similar("Blank")
    with pytest.raises(InputError, match="Did you mean: Twin"):
        items.similar("Twinn")
    assert build(tmp_path).blocks[0].values["Items scored"] == 62


def test_the_selected_model_gives_means_of_known_words(embed, tmp_path):
    (tmp_path / "selected").mkdir()
    vectors = np.array([[1, 0], [0, 2]], np.float32)
    Embeddings(["green_tea", "bitter"], np.array([9, 9]), vectors, vectors).save(tmp_path / "selected/vectors.parquet")
    phraser, _ = learn_phrases(TokenizedText.from_words([["some", "words"]]), PhrasesConfig())
    phraser.save(tmp_path / "selected" / "phrases.parquet")
    rows = [("A", "bitter bitter bitter Green Tea zork"), ("B", "bitter"), ("C", "zork")]
    tables = embed(rows, vectors="selected")
    assert np.stack(tables["items"]["vector"]).tolist() == [[0.25, 1.5], [0, 2]]
    assert tables["unscored"]["item"].tolist() == ["C"]

    reference = TfidfVectorizer()
    expected = reference.fit_transform(["bitter bitter bitter green_tea zork", "bitter", "zork"])
    matrix = tables["tfidf"].pivot_table("tfidf", "item", "word", fill_value=0)
    np.testing.assert_allclose(matrix[reference.get_feature_names_out()], expected.toarray(), rtol=1e-6)


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"text_column": "flavour"}, "no column named 'flavour'"), ({}, "fewer than 2 different")],
)
def test_an_unusable_table_names_the_cause(embed, settings, message):
    with pytest.raises(InputError, match=message):
        embed([("A", "mild"), ("B", "")], **settings)


def test_sif_weighs_words_and_removes_the_shared_direction():
    rng = np.random.default_rng(0)
    counts, words = rng.integers(1, 4, (20, 6)), rng.normal(1, 1, (6, 4)).astype(np.float32)
    frequencies = np.geomspace(1e-5, 1e-1, 6)
    expected = counts * (1e-3 / (1e-3 + frequencies)) @ words / counts.sum(axis=1, keepdims=True)
    shared = np.linalg.svd(expected).Vh[0]
    expected -= np.outer(expected @ shared, shared)
    np.testing.assert_allclose(sif_vectors(sparse.csr_array(counts), words, frequencies), expected, atol=1e-5)


@given(st.integers(2, 60), st.integers(1, 12), st.integers(1, 20))
def test_tiles_find_what_the_full_matrix_finds(count, top, tile):
    vectors = unit_rows(np.random.default_rng(count).normal(size=(count, 4)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("veg2vec.items.neighbours.TILE", tile)
        rows, cosines = extremes(vectors, top)
    full = vectors @ vectors.T
    ranked = np.sort(full[~np.eye(count, dtype=bool)].reshape(count, -1))
    np.testing.assert_allclose(cosines, [ranked[:, ::-1][:, :top], ranked[:, :top]], atol=1e-6)
    np.testing.assert_allclose(cosines, full[np.arange(count)[:, None], rows], atol=1e-6)


def test_the_full_matrix_is_never_held():
    vectors = unit_rows(np.random.default_rng(0).normal(size=(8000, 4)))
    extremes(vectors[:2], 1)
    tracemalloc.start()
    extremes(vectors, 10)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 4 * len(vectors) ** 2 / 20


def test_manchego_has_six_twins(embed, real_data, tmp_path):
    tables = embed(real_data / "reference/cheeses/cheeses.csv", name_column="cheese", text_column="flavor")
    assert len(tables["items"]) == 1089
    twins = Items(tmp_path).similar("Manchego").query("similarity == 1")["item"]
    assert set(twins) == {
        "Baskeriu",
        "Beemster Classic",
        "Butternut",
        "Coulommiers",
        "Loma Alta",
        "Prairie Tomme",
    }
