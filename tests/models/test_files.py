import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors
from gensim.models.fasttext import compute_ngrams

from veg2vec.config.embeddings import ModelSpec
from veg2vec.embeddings import Embeddings, unit_rows
from veg2vec.errors import InputError
from veg2vec.models import subwords
from veg2vec.models.export import export_word2vec
from veg2vec.models.stage import train_model
from veg2vec.text.tokenized import TokenizedText


def run_job(text, folder, **changes):
    text.save(folder)
    spec = ModelSpec(**{"vector_size": 20, "sample": 0, "epochs": 3, "bucket": 5000} | changes)
    train_model(folder, spec, 1, folder)
    return Embeddings.load(folder / "vectors.parquet")


def test_a_job_records_each_epoch_and_the_workers_that_it_had(topic_text, tmp_path):
    embeddings = run_job(topic_text, tmp_path, threads=8)
    training = pd.read_parquet(tmp_path / "training.parquet")
    assert embeddings.vectors.shape == embeddings.output_vectors.shape == (80, 20)
    assert training[["epoch", "workers"]].to_numpy().tolist() == [[1, 1], [2, 1], [3, 1]]
    assert training["loss"].is_monotonic_decreasing
    assert subwords.unseen_vector(tmp_path / "subwords.parquet", "berry") is None


@pytest.mark.parametrize("documents", [[], [["too", "few", "words"]] * 9])
def test_too_little_text_gets_one_line_and_no_model(tmp_path, documents):
    with pytest.raises(InputError, match=r"^too little text.*corpus: all[^\n]*$"):
        run_job(TokenizedText.from_words(documents), tmp_path, corpus="kept")
    assert not (tmp_path / "vectors.parquet").exists()


@pytest.mark.parametrize("changes", [{}, {"engine": "gensim"}, {"refine": True}], ids=str)
def test_a_misspelt_word_lands_in_its_topic(topic_text, tmp_path, changes, monkeypatch):
    monkeypatch.setattr(subwords, "NGRAMS_PER_GROUP", 8)
    embeddings = run_job(topic_text, tmp_path, model="fasttext", **changes)
    for typed, topic in [("legumme", "legume"), ("bery", "berry"), ("allspice", "spice")]:
        vector = subwords.unseen_vector(tmp_path / "subwords.parquet", typed)
        cosines = embeddings.unit_vectors @ unit_rows(vector)
        assert embeddings.words[cosines.argmax()].startswith(topic)
    assert subwords.unseen_vector(tmp_path / "subwords.parquet", "茶叶") is None


def test_ngrams_are_those_of_gensim_that_recur():
    words = ["açaí", "açaí_berry", "berry", "x"]
    ngrams = subwords.shared_ngrams(words, 3, 6, limit=1000)
    expected = [compute_ngrams(word, 3, 6) for word in words]
    assert ngrams.totals.tolist() == list(map(len, expected))
    assert set(ngrams.names.take(ngrams.ngrams[ngrams.owners == 0]).to_pylist()) == {*expected[0]} & {*expected[1]}


def test_fasttext_trains_when_no_ngram_recurs(tmp_path):
    embeddings = run_job(TokenizedText.from_words([list("abcdefghijk")] * 9), tmp_path, model="fasttext", min_n=5)
    assert len(embeddings.words) == 11


def test_gensim_reads_the_export(tmp_path):
    vectors = np.random.default_rng(0).normal(size=(2, 5)).astype(np.float32)
    export_word2vec(Embeddings(["açaí", "green_tea"], np.array([2, 1]), vectors, vectors), tmp_path / "out.bin")
    loaded = KeyedVectors.load_word2vec_format(tmp_path / "out.bin", binary=True)
    assert loaded.index_to_key == ["açaí", "green_tea"]
    assert loaded.vectors.tobytes() == vectors.tobytes()
