import numpy as np
import pytest

from gensim_phrases import gensim_phrases, with_underscores
from veg2vec.config.phrases import PhrasesConfig
from veg2vec.phrases.learning import learn_phrases
from veg2vec.phrases.phraser import Phraser
from veg2vec.text import kernels
from veg2vec.text.tokenized import TokenizedText

PLANTED = [
    "non small cell",
    "quality of life",
    "state of the art",
    "blood pressure",
    "reactive oxygen species",
]


def generated(seed, sentences=600):
    rng = np.random.default_rng(seed)
    pieces = [f"w{number}" for number in range(150)] + ["of", "the", "and"] * 8 + PLANTED * 2
    return [" ".join(rng.choice(pieces, rng.integers(1, 15))).split() for _ in range(sentences)]


def documents(text):
    return [text.document(row) for row in range(len(text))]


@pytest.mark.parametrize("compile_from", [0, 10**9])
@pytest.mark.parametrize(("scoring", "threshold"), [("default", 2), ("default", 15), ("npmi", 0.5), ("npmi", 0.2)])
def test_phrases_equal_gensims(monkeypatch, compile_from, scoring, threshold):
    monkeypatch.setattr(kernels, "COMPILE_FROM_TOKENS", compile_from)
    sentences = generated(seed=1)
    config = PhrasesConfig(scoring=scoring, threshold=threshold, min_count=2, function_words=True)
    phraser, text = learn_phrases(TokenizedText.from_words(sentences), config)
    assert documents(text) == with_underscores(gensim_phrases(sentences, config))
    assert "quality_of_life" in phraser.table["phrase"].to_pylist()


def test_learned_saved_and_applied_phrases_agree(tmp_path):
    text = TokenizedText.from_words(generated(seed=2))
    phraser, learned = learn_phrases(text, PhrasesConfig())
    phraser.save(tmp_path / "phrases.parquet")
    loaded = Phraser.load(tmp_path / "phrases.parquet")
    assert documents(loaded.apply(text)) == documents(learned)
    query = TokenizedText.from_words([["non", "small", "cell", "state", "of", "the", "art"]])
    assert loaded.apply(query).document(0) == ["non_small_cell", "state_of_the_art"]


def test_names_punctuation_and_function_words_stop_phrases(tokenizer):
    filler = [" ".join(sentence) for sentence in generated(seed=3)]
    text = tokenizer.tokenize(filler + ["garlic press. Salt, vinegar. Has been. Cold room."] * 30)
    _, learned = learn_phrases(text, PhrasesConfig())
    assert learned.document(len(text) - 1) == [
        "garlic",
        "press",
        "salt",
        "vinegar",
        "has",
        "been",
        "cold_room",
    ]


def test_no_passes_learn_nothing():
    sentences = generated(seed=4, sentences=50)
    phraser, text = learn_phrases(TokenizedText.from_words(sentences), PhrasesConfig(passes=0))
    assert (len(phraser.table), documents(text)) == (0, sentences)
