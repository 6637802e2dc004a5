import numpy as np
import pandas as pd
import pytest

from veg2vec.analyses.maps import clustering_test
from veg2vec.analyses.probes import VECTOR_MODELS, probe

GROUPS = np.repeat([0, 1, 2], 30)
ONE_STRATUM = np.zeros(len(GROUPS), int)


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def points(rng):
    return 10 * np.eye(3)[GROUPS] + rng.normal(size=(len(GROUPS), 3))


def test_separate_groups_are_as_significant_as_the_shuffles_allow(points):
    outcome = clustering_test(points, pd.Series(GROUPS).astype(str), ONE_STRATUM, 199, seed=1)
    assert outcome == {
        "foods": 90,
        "observed": 1,
        "expected": pytest.approx(29 / 89, abs=0.01),
        "p_value": 0.005,
    }


def test_unrelated_values_are_significant_about_one_time_in_twenty(points, rng):
    tests = [clustering_test(points, pd.Series(rng.random(90)), ONE_STRATUM, 39, seed) for seed in range(100)]
    assert 1 <= sum(test["p_value"] <= 0.05 for test in tests) <= 12


def test_an_amount_that_only_follows_the_groups_does_not_cluster_within_them(points, rng):
    amounts = pd.Series(3 * GROUPS + rng.normal(size=90))
    assert clustering_test(points, amounts, ONE_STRATUM, 199, seed=1)["p_value"] == 0.005
    assert clustering_test(points, amounts, GROUPS, 199, seed=1)["p_value"] > 0.05


def scores(foods, vectors, target):
    return {row["model"]: row["score"] for row in probe(foods, vectors, target, seed=1)}


def foods_with(rng, **columns):
    defaults = {
        "genus": np.arange(90).astype(str),
        "group": GROUPS.astype(str),
        "count": rng.integers(5, 99, 90),
    }
    return pd.DataFrame(defaults | columns)


def test_probes_find_what_the_vectors_hold_and_baselines_do_not(rng):
    vectors = rng.normal(size=(90, 3))
    found = scores(foods_with(rng, alkalinity=vectors[:, 0]), vectors, "alkalinity")
    assert min(found[model] for model in VECTOR_MODELS) > 0.4
    assert max(found["frequency only"], found["group only"], found["constant"]) < 0.1


def test_probes_gain_nothing_from_remembering_a_genus(rng):
    genera = np.repeat(np.arange(15), 6)
    foods = foods_with(rng, genus=genera.astype(str), alkalinity=rng.normal(size=15)[genera])
    assert max(scores(foods, np.eye(15)[genera], "alkalinity").values()) < 0.1


def test_groups_are_classified_and_have_no_group_baseline(points, rng):
    found = scores(foods_with(rng), points, "group")
    assert found["linear"] == 1
    assert found["frequency only"] < 0.5
    assert "group only" not in found


def test_a_target_with_one_value_is_not_probed(points, rng):
    assert scores(foods_with(rng, cbm_count=1), points, "cbm_count") == {}
