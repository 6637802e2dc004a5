from math import log

import numpy as np
import pytest

from veg2vec.config.embeddings import ModelSpec
from veg2vec.errors import InputError
from veg2vec.models.sampling import context_bags, keep_chances, read_words, shuffled_negatives
from veg2vec.models.training import fit, train
from veg2vec.models.vocabulary import choose_vocabulary
from veg2vec.text.tokenized import TokenizedText

PREDICTIVE = ["skipgram", "cbow", "fasttext"]
ALL_MODELS = [*PREDICTIVE, "glove"]


def small(**changes):
    return ModelSpec(**{"vector_size": 20, "sample": 0, "epochs": 4, "bucket": 5000} | changes)


@pytest.mark.parametrize(
    "changes",
    [
        *({"model": model, "threads": threads} for model in ALL_MODELS for threads in (1, 3)),
        *({"model": model, "engine": "gensim"} for model in PREDICTIVE),
        {"engine": "gensim", "hs": True, "negative": 0},
    ],
    ids=str,
)
def test_planted_topics_are_found(topic_text, topic_purity, changes):
    assert topic_purity(train(topic_text, small(**changes))) > 0.98


@pytest.mark.parametrize("model", ALL_MODELS)
def test_the_seed_decides_every_byte(topic_text, model):
    first, again, other = (train(topic_text, small(model=model, seed=seed)) for seed in (1, 1, 2))
    assert first.vectors.tobytes() == again.vectors.tobytes() != other.vectors.tobytes()
    assert first.output_vectors.tobytes() == again.output_vectors.tobytes()


@pytest.mark.parametrize("engine", ["native", "gensim"])
@pytest.mark.parametrize("model", PREDICTIVE)
def test_the_loss_nears_its_known_minimum(topic_text, model, engine):
    # A true pair shares one of four topics; a negative does so a quarter of the time.
    odds = 4 / 15
    minimum = log(1 + 1 / odds) + 15 / 4 * log(1 + odds)
    losses = fit(topic_text, small(model=model, engine=engine, epochs=6)).history.losses
    assert losses[-1] < losses[0]
    assert 0.99 * minimum < losses[-1] < 1.06 * minimum


@pytest.mark.parametrize("alpha", [0.005, 0.05, 0.2])
@pytest.mark.parametrize("model", ALL_MODELS)
def test_training_is_stable_over_alpha(topic_text, topic_purity, model, alpha):
    epochs = 100 if model == "glove" else 8  # Its epoch is one step per distinct pair.
    assert topic_purity(train(topic_text, small(model=model, alpha=alpha, epochs=epochs))) > 0.98


@pytest.mark.parametrize("model", ALL_MODELS)
@pytest.mark.parametrize(
    "documents",
    [
        [["tea", "leaf"]],
        [["tea", "leaf"] * 5000],
        [["tea"] * 3000, ["leaf"] * 3000],
        [["green", "tea", "lowers", "blood", "pressure"]] * 1000,
        [[], ["tea"], ["tea", "leaf", "tea"], []],
    ],
    ids=["two words", "alternating", "runs", "one sentence", "empty documents"],
)
def test_tiny_and_repetitive_text_gives_modest_vectors(model, documents):
    spec = small(model=model, alpha=0.05, min_count=1, vector_size=100)
    embeddings = train(TokenizedText.from_words(documents), spec)
    assert np.linalg.norm([embeddings.vectors, embeddings.output_vectors], axis=2).max() < 20


@pytest.mark.parametrize("changes", [{"model": "skipgram"}, {"model": "glove"}, {"engine": "gensim"}], ids=str)
def test_divergence_is_an_error(topic_text, changes):
    with pytest.raises(InputError, match=r"diverged.*lower its alpha"):
        train(topic_text, small(alpha=50, min_alpha=50, vector_size=200, **changes))


@pytest.mark.parametrize("model", ALL_MODELS)
def test_text_without_a_word_pair_is_an_error(model):
    with pytest.raises(InputError, match="too small"):
        train(TokenizedText.from_words([["tea"], ["leaf"]] * 10), small(model=model))


@pytest.mark.parametrize("engine", ["native", "gensim"])
def test_lexicon_names_are_kept_however_rare(engine):
    text = TokenizedText.from_words([["tea", "leaf", "tea"]] * 5 + [["amla", "typo"]], {"amla": "amla"})
    embeddings = train(text, small(engine=engine))
    assert embeddings.words == ["tea", "leaf", "amla"]
    assert embeddings.counts.tolist() == [10, 5, 1]


@pytest.mark.parametrize(("by_sentence", "expected"), [(False, [0, 0, 0, 1]), (True, [0, 0, 1, 3])])
def test_segments_end_with_the_document_or_the_sentence(by_sentence, expected):
    text = TokenizedText.from_words([["a", "<pause>", "b", "<end>", "a"], ["b"]])
    vocabulary = choose_vocabulary(text, 1)
    chances, rng = keep_chances(vocabulary, 0), np.random.default_rng(0)
    words, segments = read_words(text.batch(0, 2), np.arange(2), vocabulary, chances, by_sentence, rng)
    assert (words.tolist(), segments.tolist()) == ([0, 1, 0, 1], expected)


def test_subsampling_keeps_words_as_often_as_gensim(topic_text):
    from veg2vec.models.reference import untrained_model

    vocabulary = choose_vocabulary(topic_text, 1)
    expected = untrained_model(vocabulary, small(sample=1e-3)).wv.expandos["sample_int"] / 2**32
    np.testing.assert_allclose(keep_chances(vocabulary, 1e-3)[vocabulary.tokens], expected, rtol=1e-5)


def test_a_context_bag_is_the_mean_of_its_neighbours_in_the_segment():
    bags = context_bags(np.int32([5, 6, 7, 8]), np.int32([0, 0, 0, 1]), 1, np.random.default_rng(0))
    assert bags.starts.tolist() == [0, 1, 3, 4, 4]
    assert (bags.rows[:4].tolist(), bags.shares[:4].tolist()) == ([6, 5, 7, 6], [1, 0.5, 0.5, 1])


def test_negatives_follow_the_smoothed_counts():
    deck = shuffled_negatives(np.array([81, 16, 1]), 0.75, np.random.default_rng(0))
    np.testing.assert_allclose(np.bincount(deck), np.array([27, 8, 1]) / 36 * len(deck), atol=1)
