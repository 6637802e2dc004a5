import shutil
from pathlib import Path
from tempfile import mkdtemp

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest

from searchable import PAPERS
from veg2vec.errors import InputError
from veg2vec.neural import extra
from veg2vec.search import encoder_jobs
from veg2vec.search.encoding import ENCODED
from veg2vec.search.searcher import Searcher
from veg2vec.shards import Shard

torch = pytest.importorskip("torch", reason=extra.INSTALL_HINT)
transformers = pytest.importorskip("transformers", reason=extra.INSTALL_HINT)

from veg2vec.neural.sentence_encoder import SentenceEncoder  # noqa: E402
from veg2vec.search.bert import Bert  # noqa: E402


def save_tiny_encoder(folder, activation="gelu"):
    words = sorted({word for paper in PAPERS for word in paper["abstract"].lower().replace(".", "").split()})
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]
    tokenizer = transformers.BertTokenizer(vocab={word: number for number, word in enumerate(vocabulary)})
    tokenizer.save_pretrained(folder)
    torch.manual_seed(0)
    config = transformers.BertConfig(
        vocab_size=len(vocabulary),
        hidden_size=32,
        intermediate_size=48,
        num_hidden_layers=2,
        num_attention_heads=4,
        hidden_act=activation,
    )
    model = transformers.BertModel(config)
    for weights in model.parameters():
        torch.nn.init.normal_(weights, std=0.3)
    model.save_pretrained(folder)
    return folder


@pytest.fixture
def moved(results, tmp_path):
    return shutil.copytree(results, tmp_path / "results")


def encode(results, setting, shards=1):
    abstracts, scratch = results / "corpus/abstracts.parquet", Path(mkdtemp(dir=results))
    encoder_jobs.fetch_encoder(abstracts, setting, fetched := scratch / "encoder")
    folders = [scratch / str(number) for number in range(shards)]
    for number, folder in enumerate(folders, 1):
        encoder_jobs.encode_shard(Shard(abstracts, number, shards), fetched, folder)
    shutil.rmtree(results / ENCODED, ignore_errors=True)
    encoder_jobs.merge_encodings(abstracts, fetched, folders, results / ENCODED)
    shutil.rmtree(scratch)
    return Searcher(results)


def test_numpy_gives_the_vectors_of_pytorch(tmp_path):
    encoder = SentenceEncoder(save_tiny_encoder(tmp_path / "model"))
    texts = ["garlic lowered blood pressure " * 200, "", "Turmeric colours rice"]
    vectors = encoder.encode(texts)
    encoder.save(tmp_path / "copy")
    np.testing.assert_allclose(Bert(tmp_path / "copy").encode(texts), vectors, atol=1e-5)
    assert np.abs(vectors[0] - vectors[2]).max() > 0.01


@pytest.mark.parametrize("activation", ["gelu", "relu"])
def test_an_encoder_joins_the_hybrid_and_travels_with_the_results(moved, tmp_path, searcher, activation):
    model = save_tiny_encoder(tmp_path / "model", activation)
    encoded = encode(moved, str(model))
    shutil.rmtree(model)
    plain = searcher.ask("quince jelly")
    assert encoded.ask("quince jelly", method="hybrid-own").equals(plain)
    joined = encoded.ask("quince jelly")
    assert joined["id"][0] == "markup"
    assert joined["score"].tolist() != plain["score"].tolist()


def test_shards_give_the_vectors_of_one_job(moved, tmp_path):
    corpus, model = moved / "corpus/abstracts.parquet", str(save_tiny_encoder(tmp_path / "model"))
    pq.write_table(table := pq.read_table(corpus), corpus, row_group_size=1 + len(table) // 2)
    whole, sharded = (np.array(encode(moved, model, shards).encoded.abstracts) for shards in (1, 3))
    # Whitening fixes its axes only up to their signs, and bfloat16 rounds by batch.
    np.testing.assert_allclose(sharded @ sharded.T, whole @ whole.T, atol=0.05)
    assert np.abs(whole @ whole.T).mean() < 0.9


def test_the_automatic_encoder_is_skipped_when_it_is_unreachable_or_the_corpus_is_large(moved, tmp_path, monkeypatch):
    def has_encoder():
        return "hybrid-own" in encode(moved, "auto").methods

    monkeypatch.setattr(encoder_jobs, "DEFAULT_ENCODER", str(tmp_path / "model"))
    assert not has_encoder()
    save_tiny_encoder(tmp_path / "model")
    assert has_encoder()
    monkeypatch.setattr(encoder_jobs, "MOST_AUTOMATIC", 10)
    assert not has_encoder()


def test_a_named_encoder_that_cannot_load_stops_the_run(moved, tmp_path):
    with pytest.raises(InputError, match="cannot load the sentence encoder"):
        encode(moved, str(tmp_path / "missing"))


def test_vectors_of_another_corpus_are_refused(moved, tmp_path):
    corpus = moved / "corpus/abstracts.parquet"
    pd.read_parquet(corpus)[::-1].to_parquet(corpus)
    with pytest.raises(InputError, match="another corpus"):
        encode(moved, str(save_tiny_encoder(tmp_path / "model")))
