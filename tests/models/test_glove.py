from collections import Counter

import numpy as np
import pytest

from veg2vec.config.embeddings import ModelSpec
from veg2vec.models import cooccurrence
from veg2vec.models.glove import Side, train_pairs
from veg2vec.models.vocabulary import choose_vocabulary


@pytest.mark.parametrize("in_memory", [1_000, 1_000_000])
def test_shards_are_bounded_and_hold_the_plain_counts(topic_text, tmp_path, monkeypatch, in_memory):
    monkeypatch.setattr("veg2vec.scratch.MOST_IN_MEMORY", in_memory)
    monkeypatch.setattr(cooccurrence, "MAX_PAIRS_PER_SHARD", 500)
    vocabulary = choose_vocabulary(topic_text, 120)
    expected = Counter()
    for row in range(len(topic_text)):
        words = [vocabulary.words.index(word) for word in topic_text.document(row) if word in vocabulary.words]
        for distance in (1, 2, 3):
            for left, right in zip(words, words[distance:], strict=False):
                expected[left, right] += 1 / distance
                expected[right, left] += 1 / distance

    paths = cooccurrence.write_shards(topic_text, vocabulary, ModelSpec(model="glove", window=3), tmp_path)

    shards = [np.fromfile(path, cooccurrence.PAIR) for path in paths]
    assert max(map(len, shards)) <= 500 < sum(map(len, shards)) == len(expected)
    found = {(word, context): count for word, context, count in np.concatenate(shards).tolist()}
    assert found == pytest.approx(expected)


def test_steps_and_loss_match_plain_numpy():
    rng, size, alpha = np.random.default_rng(0), 20, 0.05
    sides = [Side.create(6, size, rng) for _ in range(2)]
    pairs = np.zeros(40, cooccurrence.PAIR)
    pairs["word"], pairs["context"] = rng.integers(0, 6, (2, len(pairs)))
    targets, weights = rng.random((2, len(pairs)), np.float32)

    words, contexts = expected = [Side(*(array.astype(float) for array in side)) for side in sides]
    loss = 0
    for (i, j, _), target, weight in zip(pairs.tolist(), targets, weights, strict=True):
        error = words.vectors[i] @ contexts.vectors[j] + words.biases[i] + contexts.biases[j] - target
        loss += weight * error**2 / 2
        slope = weight * error
        for side, row, gradient in [(words, i, slope * contexts.vectors[j]), (contexts, j, slope * words.vectors[i])]:
            side.vector_squares[row] += gradient @ gradient / size
            side.vectors[row] -= alpha * gradient / np.sqrt(side.vector_squares[row])
            side.bias_squares[row] += slope**2
            side.biases[row] -= alpha * slope / np.sqrt(side.bias_squares[row])

    assert train_pairs(*sides, pairs, targets, weights, np.float32(alpha), np.float32(size)) == pytest.approx(
        loss, rel=1e-4
    )
    for side, plain in zip(sides, expected, strict=True):
        for array, plain_array in zip(side, plain, strict=True):
            np.testing.assert_allclose(array, plain_array, atol=1e-5)
