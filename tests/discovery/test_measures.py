import numpy as np
import pytest
from sklearn.metrics import average_precision_score

from veg2vec.discovery.measures import (
    Scorer,
    calibration_errors,
    mean_over_cutoffs,
    ranks_within,
    resampling_weights,
    with_interval,
)

TARGETS, SUBJECTS = 60, 200


@pytest.fixture(scope="module")
def world():
    """Hits depend on popularity and on an affinity that is independent of it."""
    rng = np.random.default_rng(0)
    targets = np.repeat(np.arange(TARGETS), SUBJECTS)
    popularity, affinity = rng.random((2, len(targets)))
    hits = rng.random(len(targets)) < popularity * affinity
    return targets, popularity, affinity, hits


def measure(world, scores, name):
    targets, popularity, _, hits = world
    tally = Scorer(targets, TARGETS, popularity, hits).tally(ranks_within(targets, scores))[name]
    return with_interval(mean_over_cutoffs([tally], resampling_weights(TARGETS)))


def test_ranks_restart_in_each_group_and_ties_follow_the_lots():
    groups, scores = np.array([1, 0, 1, 0, 1]), np.array([5.0, 1, 5, 2, 9])
    assert ranks_within(groups, scores, ties=np.array([0.9, 0, 0.1, 0, 0])).tolist() == [3, 2, 2, 1, 1]


def test_precision_and_average_precision_match_their_definitions(world):
    _, _, affinity, hits = world
    rows = list(zip(hits.reshape(TARGETS, -1), affinity.reshape(TARGETS, -1), strict=True))
    at_ten = np.mean([hit[np.argsort(-score)[:10]].mean() for hit, score in rows])
    assert measure(world, affinity, "precision@10")[0] == pytest.approx(at_ten)
    assert measure(world, affinity, "lift@10")[0] == pytest.approx(at_ten / hits.mean())
    assert measure(world, affinity, "map")[0] == pytest.approx(np.mean([average_precision_score(*row) for row in rows]))


def test_matched_lift_credits_affinity_but_not_popularity(world):
    _, popularity, affinity, _ = world
    assert measure(world, popularity, "lift@10")[1] > 1.6
    assert measure(world, popularity, "matched_lift")[0] == pytest.approx(1.1, abs=0.15)
    assert measure(world, affinity, "matched_lift")[1] > 1.6


def test_calibration_error_is_the_weighted_gap_in_each_bin():
    probabilities = np.array([0.25, 0.25, 0.25, 0.25, 0.9, 1.0])
    hits = np.array([1, 0, 0, 0, 0, 1], bool)
    error = calibration_errors(np.array([0, 0, 1, 1, 0, 1]), probabilities, hits, np.ones((1, 2)))
    assert error == pytest.approx([2 / 6 * (0.95 - 0.5)])
