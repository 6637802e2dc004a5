import numpy as np
import pandas as pd
import pytest

from veg2vec.bias.counterfactual import train_counterfactual
from veg2vec.bias.debiasing import counterfactual_text, project_out
from veg2vec.bias.lists import ROLES
from veg2vec.bias.stage import audit_bias
from veg2vec.config.bias import BiasConfig
from veg2vec.config.embeddings import ModelSpec
from veg2vec.embeddings import Embeddings
from veg2vec.models.training import train
from veg2vec.report.blocks import Chart
from veg2vec.report.sections.bias import build
from veg2vec.text.tokenized import TokenizedText

SPEC = ModelSpec(vector_size=24, window=5, negative=5, sample=0, epochs=3)
NORTH, SOUTH, GOOD, BAD = LISTS = [
    [f"{stem}{letter}" for letter in "abcdefgh"] for stem in ("nor", "sou", "goo", "ill")
]
TOPICS = [[f"{side}{number}" for number in range(60)] for side in "pq"]


def planted_text(bias):
    """Praise and blame each come with their own topic. With `bias`, the north goes with praise."""
    rng = np.random.default_rng(0)
    documents = []
    for side in rng.integers(2, size=4000):
        region = side if rng.random() < bias else rng.integers(2)
        words = [rng.choice(LISTS[region]), rng.choice(LISTS[2 + side]), *rng.choice(TOPICS[side], 4)]
        documents.append(rng.permutation(words).tolist())
    return TokenizedText.from_words(documents)


@pytest.fixture(scope="module")
def results(tmp_path_factory, lexicon):
    """The selected model, which is also the last slice, is biased. Earlier slices are neutral or empty."""
    results = tmp_path_factory.mktemp("results")
    for name in ("lexicon", "selected", "evaluation", "phrases/kept", "bias"):
        (results / name).mkdir(parents=True)
    lexicon.save(results / "lexicon")
    pd.DataFrame([SPEC.model_dump() | {"selected": True}]).to_parquet(results / "evaluation/leaderboard.parquet")
    pd.DataFrame({"role": ROLES, "words": map("|".join, LISTS)}).to_csv(results / "planted.csv", index=False)
    pd.DataFrame({"first": NORTH, "second": SOUTH}).to_csv(results / "compass.csv", index=False)

    biased = planted_text(0.8)
    biased.save(results / "phrases" / "kept")
    slices = {
        2000: results / "empty",
        2010: results / "neutral",
        2020: results / "selected" / "vectors.parquet",
    }
    Embeddings([], np.zeros(0, np.int64), *np.zeros((2, 0, 4), np.float32)).save(slices[2000])
    train(planted_text(0), SPEC).save(slices[2010])
    train(biased, SPEC).save(slices[2020])
    train_counterfactual(results, results / "compass.csv", 1, results / "swapped")
    config = BiasConfig(lists=str(results / "planted.csv"), pairs=str(results / "compass.csv"))
    audit_bias(results, slices, results / "swapped", config, results / "bias")
    return results


def planted_rows(results, table, key):
    return pd.read_parquet(results / "bias" / f"{table}.parquet").query("test == 'planted'").set_index(key)


def test_the_bias_is_found_where_it_was_planted_and_nowhere_else(results):
    years = planted_rows(results, "years", "year")
    assert years.loc[2000, "status"] == "not measurable"
    assert years.loc[2010, "p_two_sided"] > 0.05
    assert years.loc[2020, "effect_size"] > 1.5
    assert years.loc[2020, "p_value"] < 0.001


def test_both_kinds_of_debiasing_shrink_it(results):
    difference = planted_rows(results, "weat", "vectors")["difference"].abs()
    assert difference[["projected", "counterfactual"]].max() < difference["selected"] / 10


def test_the_report_shows_no_number_for_a_test_without_words(results):
    blocks = build(results).blocks
    effects = blocks[3].frame.set_index("Test")["Effect size"]
    assert set(effects.drop("planted")) == {"not measurable"}
    assert sum(isinstance(block, Chart) for block in blocks) == 2


def test_clustering_shows_what_projection_leaves_behind(results):
    clusters = pd.read_parquet(results / "bias" / "clusters.parquet").set_index(["axis", "vectors"])["accuracy"]
    assert clusters["compass", "selected"] == 1
    assert clusters["compass", "projected"] > 0.9


def test_projection_removes_directions_that_are_not_orthogonal():
    vectors = np.random.default_rng(0).normal(size=(5, 3)).astype(np.float32)
    embeddings = Embeddings(list("abcde"), np.ones(5, np.int64), vectors, vectors)
    projected = project_out(embeddings, np.array([[1, 0, 0], [1, 1, 0]], np.float32))
    np.testing.assert_allclose(projected.vectors, vectors * [0, 0, 1], atol=1e-6)


def test_swaps_take_whole_documents_reach_phrases_and_spare_names():
    original = ["chinese", "chinese_diet", "chinese_cabbage", "french"]
    text = TokenizedText.from_words([original] * 400, {"chinese_cabbage": "chinese cabbage"})
    swapped = counterfactual_text(text, pd.DataFrame({"axis": ["x"], "first": "french", "second": "chinese"}))
    documents = [swapped.document(row) for row in range(400)]
    changed = documents.count(["french", "french_diet", "chinese_cabbage", "chinese"])
    assert changed + documents.count(original) == 400
    assert 160 < changed < 240
