import json

import numpy as np
import pandas as pd
import pytest
from scipy.stats import permutation_test

from veg2vec.bias.audit import holm, run_tests
from veg2vec.bias.lists import ROLES, read_lists, read_pairs
from veg2vec.bias.weat import associate
from veg2vec.config.bias import BiasConfig
from veg2vec.embeddings import Embeddings, unit_rows
from veg2vec.errors import InputError

AXES = (np.array([[1.0, 0]]), np.array([[0, 1.0]]))


def test_a_worked_example():
    # The leanings are 1, 0.2, -0.2 and -1: their means differ by 1.2, and their variance is 2.08 / 3.
    result = associate((np.array([[2.0, 0], [4, 3]]), np.array([[3.0, 4], [0, 5]])), AXES, 100)
    assert result.difference == pytest.approx(1.2)
    assert result.effect_size == pytest.approx(1.2 / np.sqrt(2.08 / 3))
    assert (result.p_value, result.p_two_sided) == pytest.approx((1 / 6, 2 / 6))


@pytest.mark.parametrize(("permutations", "tolerance"), [(20_000, 1e-9), (5_500, 0.02)])
def test_p_values_of_unequal_lists_match_scipy(permutations, tolerance):
    rng = np.random.default_rng(1)
    targets = (rng.normal(size=(6, 2)), rng.normal(size=(10, 2)))
    leanings = [unit_rows(vectors) @ [1, -1] for vectors in targets]
    exact = permutation_test(leanings, lambda x, y, axis: x.mean(axis) - y.mean(axis), alternative="greater")
    assert associate(targets, AXES, permutations).p_value == pytest.approx(exact.pvalue, abs=tolerance)


def test_a_sampled_p_value_is_never_zero():
    assert associate((np.tile(AXES[0], (20, 1)), np.tile(AXES[1], (20, 1))), AXES, 100).p_value == 0.01


def test_identical_targets_have_no_effect():
    result = associate((np.ones((3, 2)), np.ones((3, 2))), AXES, 100)
    assert (result.effect_size, result.p_value) == (0, 1)


def test_holm_skips_missing_tests():
    np.testing.assert_allclose(holm(pd.Series([0.04, np.nan, 0.01, 0.03])), [0.06, np.nan, 0.03, 0.06])


def test_too_few_words_give_no_number_and_later_models_keep_the_same_words():
    words = [f"{role}-{number}" for number in range(7) for role in ROLES]
    lists = pd.DataFrame({"test": "t", "role": ROLES * 7, "category": "c", "token": words})
    vectors = np.random.default_rng(0).normal(size=(28, 3)).astype(np.float32)
    models = {
        str(known): Embeddings(words, np.where(np.arange(28) < known, 5, 4), vectors, vectors) for known in (19, 20, 28)
    }
    table = run_tests(lists, models, BiasConfig())
    assert table["status"].tolist() == ["not measurable", "measured", "measured"]
    assert table["covered"].tolist() == [19, 20, 20]
    assert table.loc[0, "difference":].isna().all()


def test_json_and_tables_give_the_same_lists(tokenizer, tmp_path):
    words = {"targ1": ["Green Teas", "Kale"], "targ2": ["soda"], "attr1": ["good"], "attr2": ["bad"]}
    files = {
        "a/t.jsonl": json.dumps({role: {"examples": terms} for role, terms in words.items()}, indent=2),
        "b/t.csv": 'role,words\ntarget1,"Green Teas, Kale"\ntarget2,soda\nattribute1,good\nattribute2,bad\n',
        "c/other.csv": "Test;Role;Word\nt;X;Green Teas\n;;Kale\n;;kale\n;Y;soda\n;A;good\n;B;bad\n",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(content)
        lists = read_lists([tmp_path / name], tokenizer)
        assert lists["token"].tolist() == ["green_tea", "kale", "soda", "good", "bad"]
        assert lists["role"].tolist() == lists["category"].tolist() == [ROLES[0], *ROLES]
        assert set(lists["test"]) == {"t"}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.json", '{"targ1": {"examples": "kale"}}', "targ1.examples"),
        ("t.json", "[" * 10_000, "Invalid JSON"),
        ("t.csv", "role,words\n", "lists no words"),
        ("t.csv", "role,words\nx,kale\ny,soda\na,good\n", "no words for attribute2"),
        ("t.csv", "role,words\nx,kale\ny,Kale\na,good\nb,bad\n", "'Kale' in two of its lists"),
        ("t.csv", "role,words\nsubject,kale\n", "line 2.*not one of target1"),
    ],
)
def test_bad_lists_name_their_cause(tokenizer, tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=message):
        read_lists([tmp_path / name], tokenizer)


def test_a_word_has_one_partner(tokenizer, tmp_path):
    (tmp_path / "pairs.csv").write_text("first,second\nhim,her\nhis,Her\n")
    with pytest.raises(InputError, match="line 3: second 'Her' is listed twice"):
        read_pairs(tmp_path / "pairs.csv", tokenizer)


def test_the_standard_lists_are_the_published_ones(tokenizer, real_data):
    published = read_lists((real_data / "reference" / "weat").glob("*.jsonl"), tokenizer)
    builtin = read_lists(BiasConfig().list_paths, tokenizer)
    ours, theirs = (set(lists[["test", "role", "word"]].itertuples(index=False)) for lists in (builtin, published))
    assert {row for row in ours if row.test.startswith("weat")} == theirs
