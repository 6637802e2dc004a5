import numpy as np
import pytest

from veg2vec.config.embeddings import ModelSpec
from veg2vec.models.refinement import refine, whiten
from veg2vec.models.training import train
from veg2vec.models.vectors import Vectors
from veg2vec.models.vocabulary import choose_vocabulary
from veg2vec.text.tokenized import TokenizedText


def refined_cosine(counts, first, second):
    """Unrelated random vectors for these words and many others, refined."""
    others = [chr(0x4E00 + number) for number in range(2000)]
    words = [word for word, count in counts.items() for _ in range(count)]
    vocabulary = choose_vocabulary(TokenizedText.from_words([words + others]), 1)
    inputs, outputs = np.random.default_rng(0).normal(size=(2, len(vocabulary), 400)).astype(np.float32)
    vectors = refine(Vectors(inputs, outputs), vocabulary).inputs
    return vectors[vocabulary.words.index(first)] @ vectors[vocabulary.words.index(second)]


def test_only_words_that_share_spelling_draw_together():
    counts = {"ferment": 1, "fermented": 1, "walnut": 1}
    assert refined_cosine(counts, "ferment", "fermented") > 0.4
    assert abs(refined_cosine(counts, "ferment", "walnut")) < 0.15


def test_a_word_moves_toward_a_phrase_that_took_most_of_its_uses():
    taken = refined_cosine({"camellia": 1, "camellia_sinensis": 99}, "camellia", "camellia_sinensis")
    free = refined_cosine({"camellia": 99, "camellia_sinensis": 1}, "camellia", "camellia_sinensis")
    assert taken > free + 0.05


@pytest.mark.parametrize("other", ["date_(other)", "harvest_date", "dated"])
def test_an_ambiguous_food_borrows_nothing_from_its_other_sense(other):
    counts = {"date": 5, "date_(other)": 99, "harvest_date": 99, "dated": 5}
    assert refined_cosine(counts, "date", other) < 0.15 < refined_cosine(counts, "date_(other)", "harvest_date")


def test_whitening_centres_and_halves_the_spread_of_scales():
    whitened = whiten((np.random.default_rng(0).normal(size=(5000, 2)) * [4, 1] + 7).astype(np.float32))
    np.testing.assert_allclose(whitened.mean(axis=0), 0, atol=1e-3)
    assert whitened[:, 0].std() / whitened[:, 1].std() == pytest.approx(2, rel=0.03)


@pytest.mark.parametrize("model", ["skipgram", "cbow", "fasttext", "glove"])
def test_a_vocabulary_smaller_than_the_vectors_keeps_its_topics(topic_text, topic_purity, model):
    assert topic_purity(train(topic_text, ModelSpec(model=model, sample=0, epochs=4, refine=True))) > 0.98


def test_two_words_can_be_refined():
    text = TokenizedText.from_words([["a", "b"]] * 9)
    assert np.isfinite(train(text, ModelSpec(sample=0, epochs=1, refine=True)).vectors).all()
