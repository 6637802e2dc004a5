from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from study import abstracts
from veg2vec.config.phrases import PhrasesConfig
from veg2vec.mentions.index import Mentions
from veg2vec.phrases.learning import learn_phrases
from veg2vec.scratch import ScratchArray
from veg2vec.shards import Shard
from veg2vec.text.merging import merge_tokens
from veg2vec.text.sharding import tokenize_shard
from veg2vec.text.stored import StoredText
from veg2vec.text.tokenized import TokenizedText, select

LAST = ["The sowing date of Ériçson's zymurgy.", "Dates and figs. Brassica oleracea is B. oleracea.", ""]


@pytest.fixture(scope="module")
def corpus():
    texts = [*abstracts(120)["abstract"], *LAST]
    return pa.table({"id": list(map(str, range(len(texts)))), "title": [""] * len(texts), "abstract": texts})


@pytest.fixture(scope="module")
def whole(corpus, tokenizer):
    return tokenizer.tokenize(corpus["abstract"], corpus["title"], corpus["id"].to_pylist())


@pytest.fixture(scope="module")
def sharded(corpus, lexicon, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sharded")
    pq.write_table(corpus, folder / "abstracts.parquet", row_group_size=60)
    lexicon.save(folder)
    shards = [folder / str(number) for number in range(4)]  # The last gets no abstract.
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("veg2vec.text.sharding.DOCUMENTS_PER_BATCH", 5)
        patch.setattr("veg2vec.text.stored.ROW_GROUP", 7)
        for number, shard in enumerate(shards, 1):
            tokenize_shard(Shard.named(folder / "abstracts.parquet", f"{number}-of-4"), folder, shard)
        merge_tokens(shards, folder)
    return StoredText(folder)


def contents(text):
    return text.ids, text.words, dict(text.concepts), text.tokens.tolist(), text.offsets.tolist()


def test_shards_give_the_tokens_of_one_pass(sharded, whole):
    assert contents(TokenizedText.load(sharded.folder)) == contents(whole)
    assert sharded.counts.tolist() == whole.counts.tolist()


@pytest.mark.parametrize("share", [0, 0.1, 1])
def test_selecting_from_the_files_is_selecting_in_memory(sharded, whole, share):
    chosen = np.random.default_rng(0).random(len(whole)) < share
    assert contents(select(sharded, chosen)) == contents(select(whole, chosen))


def test_a_text_without_documents_survives_saving(whole, tmp_path):
    empty = select(whole, np.zeros(len(whole), bool))
    empty.save(tmp_path)
    assert contents(TokenizedText.load(tmp_path)) == contents(empty)


def test_streamed_phrases_are_those_of_the_whole_text(sharded, whole):
    phraser, _ = learn_phrases(whole, PhrasesConfig(min_count=2, threshold=0.1))
    expected = phraser.apply(whole)
    words, batches = phraser.stream(sharded)
    assert set(phraser.table["pass"].to_pylist()) == {1, 2}
    assert words == expected.words
    assert np.concatenate([batch.tokens for batch in batches]).tolist() == expected.tokens.tolist()


@pytest.mark.parametrize("scoring", [{"threshold": 0.1}, {"scoring": "default", "threshold": 1}])
def test_a_text_too_long_for_memory_gives_the_same_phrases(sharded, whole, monkeypatch, scoring):
    config = PhrasesConfig(min_count=2, **scoring)
    expected_phraser, expected = learn_phrases(whole, config)
    monkeypatch.setattr("veg2vec.scratch.MOST_IN_MEMORY", 500)
    monkeypatch.setattr("veg2vec.text.tokenized.DOCUMENTS_PER_BATCH", 9)
    phraser, text = learn_phrases(TokenizedText.load(sharded.folder), config)
    assert isinstance(text.store, ScratchArray)
    assert max(map(len, phraser.table["parts"].to_pylist())) > 2
    assert phraser.table.equals(expected_phraser.table)
    assert contents(text) == contents(expected)


def test_a_full_temporary_disk_is_named(monkeypatch):
    monkeypatch.setattr("veg2vec.scratch.TemporaryFile", partial(open, "/dev/full", "r+b"))
    with pytest.raises(OSError, match=r"No space left on device in .*; set TMPDIR"):
        ScratchArray(np.int32).append(np.arange(3))


def test_streamed_mentions_are_those_of_the_whole_text(sharded, whole):
    streamed, expected = Mentions.find(sharded), Mentions.find(whole)
    assert streamed.rows[-1] == len(whole) - 2
    np.testing.assert_equal(vars(streamed), vars(expected))
