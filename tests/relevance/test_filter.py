import logging

import numpy as np
import pandas as pd
import pytest

from topic_corpus import topic_corpus, write_results
from veg2vec.config.relevance import RelevanceConfig
from veg2vec.errors import InputError
from veg2vec.relevance.labels import held_out
from veg2vec.relevance.stage import run_relevance
from veg2vec.report.blocks import Chart, Note
from veg2vec.report.sections.relevance import build

SIZES = {"health": 80, "botany": 80, "medicine": 80, "cooking": 60}


@pytest.fixture
def corpus():
    return topic_corpus(SIZES)


@pytest.fixture
def run(tmp_path, lexicon):
    def run(corpus, labels=None, **settings):
        write_results(tmp_path, corpus, lexicon)
        if labels is not None:
            corpus.assign(label=labels)[["pmid", "label"]].to_csv(tmp_path / "labels.csv", index=False)
            settings["labels"] = str(tmp_path / "labels.csv")
        inputs = (tmp_path / name for name in ("corpus/abstracts.parquet", "text", "lexicon"))
        run_relevance(*inputs, RelevanceConfig(**settings), tmp_path / "relevance")
        return pd.read_parquet(tmp_path / "relevance" / "scores.parquet")

    return run


def labels_of(corpus, *relevant_topics):
    return corpus["topic"].isin(relevant_topics).map({True: "relevant", False: "irrelevant"})


def test_weak_labels_alone_sort_the_topics_and_say_so(run, corpus, tmp_path, caplog):
    with caplog.at_level(logging.INFO):
        scores = run(corpus)
    relevant = scores["relevant"].groupby(corpus["topic"]).mean()
    assert relevant[["health", "botany", "medicine"]].tolist() == [1, 0, 0]
    assert scores["id"].tolist() == corpus["id"].tolist()
    assert "weak labels" in caplog.text
    assert any(isinstance(block, Note) and "no labels" in block.text for block in build(tmp_path).blocks)


@pytest.mark.parametrize("topics", [("health",), ("health", "cooking")])
def test_labels_decide_a_topic_that_no_cue_covers(run, corpus, tmp_path, topics):
    labelled = (corpus.index % 2 == 1) & (corpus["topic"] != "medicine")
    scores = run(corpus, labels_of(corpus, *topics).where(labelled))
    right = scores["relevant"] == corpus["topic"].isin(topics)
    assert right.groupby(corpus["topic"]).mean().min() > 0.9
    section = build(tmp_path)
    assert "held-out labels" in section.methods
    assert sum(isinstance(block, Chart) for block in section.blocks) == 2


def test_test_labels_reach_neither_fitting_nor_tuning(run, corpus, tmp_path):
    labels, test = labels_of(corpus, "health").where(corpus.index % 2 == 1), held_out(corpus["id"])
    honest = run(corpus, labels)
    flipped = labels.mask(test, labels.map({"relevant": "irrelevant", "irrelevant": "relevant"}))
    assert run(corpus, flipped)["score"].tolist() == honest["score"].tolist()
    metrics = pd.read_parquet(tmp_path / "relevance" / "metrics.parquet").set_index(["basis", "split"])
    assert metrics["f1"].to_dict()["labels", "test"] == 0


def test_a_doubtful_abstract_is_no_example_of_any_kind(run, corpus, tmp_path):
    doubtful = corpus.index % 3 == 0
    run(corpus, labels_of(corpus, "health").where(corpus.index % 3 == 1).mask(doubtful, "doubtful"))
    used = pd.read_parquet(tmp_path / "relevance" / "predictions.parquet").groupby("basis")["id"].agg(set)
    assert used["labels"] == set(corpus["id"][1::3])
    assert used["weak labels"] <= set(corpus["id"][2::3])


def test_labels_of_one_class_are_used_with_a_warning(run, corpus, caplog):
    scores = run(corpus, pd.Series(["relevant"] * 12))
    assert "all of one class" in caplog.text
    assert not scores["relevant"][corpus["topic"] == "botany"].any()


def test_labels_suffice_where_no_weak_label_applies(run):
    corpus = topic_corpus({"health": 40, "cooking": 40})
    scores = run(corpus, labels_of(corpus, "cooking"))
    assert scores["relevant"].tolist() == (corpus["topic"] == "cooking").tolist()


@pytest.mark.parametrize("keep_retracted", [False, True])
def test_kept_needs_a_plant_and_no_retraction(run, corpus, keep_retracted):
    corpus.loc[1, "retracted"] = True
    corpus.loc[2, "abstract"] = "Daily intake of a capsule lowered and improved the outcome in weeks, to date."
    corpus.loc[3, "abstract"] = "Daily intake of quercetin lowered and improved the outcome in weeks."
    scores = run(corpus, keep_retracted=keep_retracted, threshold=0.001)
    assert scores["relevant"][:4].all()
    assert scores["kept"][:4].tolist() == [True, keep_retracted, False, True]


@pytest.mark.parametrize("sizes", [{"health": 60}, {"medicine": 60}, {"health": 3, "botany": 3}, {"health": 1}])
def test_a_corpus_that_cannot_train_names_the_way_through(run, sizes):
    with pytest.raises(InputError, match=r"too small or all of one class.*classifier: false"):
        run(topic_corpus(sizes))


def test_an_empty_corpus_is_called_empty(run, corpus):
    with pytest.raises(InputError, match="the corpus is empty"):
        run(corpus[:0])


def test_without_the_classifier_every_abstract_that_names_a_plant_is_kept(run, tmp_path):
    scores = run(topic_corpus({"health": 3, "medicine": 1}), classifier=False)
    assert scores["kept"].tolist() == [True, True, True, False]
    assert "3 of 4" in build(tmp_path).methods
    with pytest.raises(InputError, match="no abstract names a food"):
        run(topic_corpus({"medicine": 3}), classifier=False)


def test_batches_change_no_score(run, corpus, monkeypatch):
    whole = run(corpus, labels_of(corpus, "health")[::3])
    monkeypatch.setattr("veg2vec.text.tokenized.DOCUMENTS_PER_BATCH", 37)
    np.testing.assert_allclose(run(corpus, labels_of(corpus, "health")[::3])["score"], whole["score"])
