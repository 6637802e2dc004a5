from itertools import pairwise

import numpy as np
import pytest

from veg2vec.config.embeddings import ModelSpec
from veg2vec.models.pools import shuffled_pools
from veg2vec.models.training import fit
from veg2vec.scratch import ScratchArray


@pytest.fixture
def long_text(topic_text, monkeypatch):
    monkeypatch.setattr("veg2vec.scratch.MOST_IN_MEMORY", 3_000)
    monkeypatch.setattr("veg2vec.models.pools.DOCUMENTS_PER_READ", 7)
    text = topic_text.renumbered()
    assert isinstance(text.store, ScratchArray)
    return text


def documents(*pools):
    return [pool.tokens[start:stop].tolist() for pool in pools for start, stop in pairwise(pool.offsets)]


def test_pools_are_bounded_hold_each_document_once_and_change_with_the_epoch(long_text, topic_text):
    rng = np.random.default_rng(0)
    first, second = (list(shuffled_pools(long_text, rng)) for _ in range(2))
    assert max(len(pool.tokens) for pool in first) <= 3_000
    assert sorted(documents(*first)) == sorted(documents(*topic_text.token_batches()))
    assert documents(first[0]) != documents(second[0])


@pytest.mark.parametrize(
    "changes",
    [*({"model": model} for model in ("skipgram", "cbow", "fasttext", "glove")), {"engine": "gensim"}],
    ids=str,
)
def test_pools_train_as_well_as_the_whole_text(long_text, topic_text, topic_purity, monkeypatch, changes):
    spec = ModelSpec(vector_size=20, sample=0, epochs=6, bucket=5000, **changes)
    pooled = fit(long_text, spec)
    monkeypatch.undo()
    whole = fit(topic_text, spec)
    assert topic_purity(pooled.embeddings) > 0.98
    assert pooled.history.losses[-1] == pytest.approx(whole.history.losses[-1], rel=0.02, abs=0.005)
