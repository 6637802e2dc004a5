import numpy as np
import pytest
from gensim.models import KeyedVectors
from gensim.similarities import WmdSimilarity

from veg2vec.embeddings import unit_rows
from veg2vec.search.bags import bags_of
from veg2vec.search.duplicates import find_duplicates, similar_pairs
from veg2vec.search.wmd import WordMover

WORDS = 150


@pytest.fixture(scope="module")
def vectors():
    return unit_rows(np.random.default_rng(0).normal(size=(WORDS, 8)))


@pytest.fixture(scope="module")
def texts():
    rng = np.random.default_rng(1)
    return [(rng.zipf(1.2, rng.integers(1, 40)) % WORDS).tolist() for _ in range(250)]


@pytest.mark.parametrize("query", [[3], [5, 5, 90], list(range(0, WORDS, 7))])
def test_the_nearest_texts_are_gensims(vectors, texts, query):
    reference = KeyedVectors(8)
    reference.add_vectors([str(word) for word in range(WORDS)], vectors)
    similarities = WmdSimilarity([list(map(str, text)) for text in texts], reference)[list(map(str, query))]
    rows, distances = WordMover(bags_of(texts, WORDS), vectors).nearest(bags_of([query], WORDS), 10)
    np.testing.assert_allclose(1 / (1 + distances), np.sort(similarities)[:-11:-1], atol=1e-6)
    np.testing.assert_allclose(1 / (1 + distances), similarities[rows], atol=1e-6)


@pytest.mark.parametrize("top", [1, 7, 125, 400])
def test_pruning_loses_nothing(vectors, texts, top):
    mover = WordMover(bags_of(texts, WORDS), vectors)
    allowed = np.arange(len(texts)) % 2 == 0
    for text in texts[:6]:
        bag = bags_of([text], WORDS)
        everything = sorted((mover.distance(bag, row), row) for row in np.flatnonzero(allowed))
        assert mover.nearest(bag, top, allowed)[0].tolist() == [row for _, row in everything[:top]]
        assert not any(mover.is_beyond(bag, row, distance) for distance, row in everything)


def test_most_texts_are_never_solved(vectors, texts, monkeypatch):
    mover, solved = WordMover(bags_of(texts, WORDS), vectors), []
    solve = mover.distance
    monkeypatch.setattr(mover, "distance", lambda bag, row: solved.append(row) or solve(bag, row))
    mover.nearest(bags_of([texts[0]], WORDS), 5)
    assert 5 <= len(solved) <= 25


def test_identical_one_word_texts_are_at_zero_and_unknown_ones_are_unscorable(vectors):
    mover = WordMover(bags_of([[], [4], [4, 4], [9]], WORDS), vectors)
    word, nothing = bags_of([[4]], WORDS), bags_of([[]], WORDS)
    assert mover.distance(word, 1) == mover.distance(word, 2) == 0
    assert np.isnan([mover.distance(word, 0), mover.distance(nothing, 1)]).all()
    rows, distances = mover.nearest(word, 10)
    assert rows.tolist() == [1, 2, 3]
    assert distances.mean() == pytest.approx(np.linalg.norm(vectors[4] - vectors[9]) / 3)
    assert len(mover.nearest(nothing, 10)[0]) == 0


def test_only_the_reworded_abstract_is_a_near_duplicate(searcher):
    (pair,) = find_duplicates(searcher.index, 0.5).itertuples()
    assert (pair.id, pair.other_id) == ("survey", "reworded")
    assert 0 < pair.relative_distance < 0.1
    assert find_duplicates(searcher.index, 0).empty


def test_similar_pairs_are_found_in_a_corpus_that_is_split_into_cells():
    rng = np.random.default_rng(0)
    originals = rng.normal(size=(6000, 64))
    vectors = unit_rows(np.vstack([originals, originals + 0.1 * rng.normal(size=originals.shape)]))
    pairs = similar_pairs(vectors, np.arange(len(vectors)), rng)
    assert (pairs[:, 1] - pairs[:, 0] == 6000).all()
    assert len(pairs) > 5990
