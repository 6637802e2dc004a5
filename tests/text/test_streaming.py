import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from study import abstracts
from veg2vec.config.phrases import PhrasesConfig
from veg2vec.mentions.index import Mentions
from veg2vec.phrases.learning import learn_phrases
from veg2vec.text.corpus_tokens import tokenize_corpus
from veg2vec.text.stored import StoredText
from veg2vec.text.tokenized import TokenizedText
from veg2vec.text.tokenizer import Tokenizer

LAST = ["The sowing date of Ériçson's zymurgy.", "Dates and figs. Brassica oleracea is B. oleracea.", ""]


@pytest.fixture(scope="module")
def corpus():
    texts = [*abstracts(120)["abstract"], *LAST]
    return pa.table({"id": list(map(str, range(len(texts)))), "title": [""] * len(texts), "abstract": texts})


@pytest.fixture(scope="module")
def whole(corpus, lexicon):
    return Tokenizer(lexicon).tokenize(corpus["abstract"], corpus["title"], corpus["id"].to_pylist())


@pytest.fixture(scope="module")
def sharded(corpus, lexicon, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sharded")
    pq.write_table(corpus, folder / "abstracts.parquet")
    lexicon.save(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("veg2vec.text.corpus_tokens.DOCUMENTS_PER_BATCH", 5)
        patch.setattr("veg2vec.text.stored.ROW_GROUP", 7)
        tokenize_corpus(folder / "abstracts.parquet", folder, folder)
    return StoredText(folder)


def contents(text):
    return text.ids, text.words, dict(text.concepts), text.tokens.tolist(), text.offsets.tolist()


def test_shards_give_the_tokens_of_one_pass(sharded, whole):
    assert contents(TokenizedText.load(sharded.folder)) == contents(whole)
    assert sharded.counts.tolist() == whole.counts.tolist()
    assert not [path for path in sharded.folder.iterdir() if path.is_dir()]


@pytest.mark.parametrize("share", [0, 0.1, 1])
def test_loading_some_documents_is_selecting_them(sharded, whole, share):
    chosen = np.random.default_rng(0).random(len(whole)) < share
    assert contents(TokenizedText.load(sharded.folder, chosen).renumbered()) == contents(whole.select(chosen))


def test_a_text_without_documents_survives_saving(whole, tmp_path):
    empty = whole.select(np.zeros(len(whole), bool))
    empty.save(tmp_path)
    assert contents(TokenizedText.load(tmp_path)) == contents(empty)


def test_streamed_phrases_are_those_of_the_whole_text(sharded, whole):
    phraser, _ = learn_phrases(whole, PhrasesConfig(min_count=2, threshold=0.1))
    expected = phraser.apply(whole)
    words, batches = phraser.stream(sharded)
    assert set(phraser.table["pass"].to_pylist()) == {1, 2}
    assert words == expected.words
    assert np.concatenate([batch.tokens for batch in batches]).tolist() == expected.tokens.tolist()


def test_streamed_mentions_are_those_of_the_whole_text(sharded, whole):
    streamed, expected = Mentions.find(sharded), Mentions.find(whole)
    assert streamed.rows[-1] == len(whole) - 2
    np.testing.assert_equal(vars(streamed), vars(expected))
