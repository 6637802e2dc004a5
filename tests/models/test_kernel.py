import os
import subprocess
import sys

import numpy as np
import pytest
from scipy.special import expit

from veg2vec.models.kernel import BLOCK, NO_SEGMENT, Bags, Batch, Layer, Workspace, train_batch
from veg2vec.models.simd import zero_rows

WORDS, INPUT_ROWS, NEGATIVE, SHARED, ALPHA = 30, 50, 5, 12, 1e-3


def random_layer(count, size, rng):
    vectors = zero_rows(count, size)
    vectors[:, :size] = rng.normal(0, 1.5 / size**0.25, (count, size))
    return Layer(vectors, rng.uniform(0.5, 2, count).astype(np.float32))


def plain_block(inputs, outputs, bags, batch, block, by_distance, margin):
    """The block's loss, pairs and steps, a pair at a time."""
    input_steps, output_steps = np.zeros(inputs.shape), np.zeros(outputs.shape)
    loss = pairs = 0
    for position in range(block * BLOCK, (block + 1) * BLOCK):
        bag = slice(*bags.starts[batch.bags[position] :][:2])
        hidden = bags.shares[bag] @ inputs[bags.rows[bag]]
        centre = position + margin
        for other in range(centre - len(by_distance) + 1, centre + len(by_distance)):
            if not batch.segments[other] == batch.segments[centre] != NO_SEGMENT:
                continue
            weight = float(by_distance[abs(other - centre)])
            pairs += weight
            negatives = [(word, -1, weight * NEGATIVE / SHARED) for word in batch.negatives[block]]
            for word, sign, share in [(batch.words[other], 1, weight), *negatives]:
                score = sign * hidden @ outputs[word]
                loss += share * np.logaddexp(0, -score)
                output_steps[word] += share * sign * expit(-score) * hidden
                np.add.at(input_steps, bags.rows[bag], share * sign * expit(-score) * outputs[word])
    return loss, pairs, input_steps, output_steps


@pytest.mark.parametrize(
    ("size", "by_distance"),
    [(200, np.arange(9)[::-1] / 8), (7, [1]), (100, [0, 1, 0.6, 0.3]), (96, np.linspace(0, 0.2, 22))],
)
def test_steps_and_loss_match_plain_numpy(size, by_distance):
    rng = np.random.default_rng(size)
    inputs, outputs = random_layer(INPUT_ROWS, size, rng), random_layer(WORDS, size, rng)
    starts = np.concatenate([[0], np.cumsum(rng.integers(1, 4, WORDS))])
    rows, shares = rng.integers(0, INPUT_ROWS, starts[-1], np.int32), rng.random(starts[-1], np.float32)
    bags = Bags(starts, rows, shares)
    work = Workspace.create(np.array(by_distance, np.float32), NEGATIVE, SHARED, inputs.vectors)
    margin = len(work.band) // 2
    segments = np.repeat(np.int32([0, 1, 2, NO_SEGMENT]), [margin + 5, 1, 23, BLOCK + 3 + margin])
    words = rng.integers(0, WORDS, len(segments), np.int32)
    batch = Batch(words[margin:].copy(), words, segments, rng.integers(0, WORDS, (3, SHARED), np.int32))
    before = inputs.vectors.astype(float), outputs.vectors.astype(float)

    expected, totals = [matrix.copy() for matrix in before], np.zeros(2)
    for block in range(2):
        loss, pairs, *steps = plain_block(*expected, bags, batch, block, by_distance, margin)
        totals += loss, pairs
        for matrix, layer, step in zip(expected, (inputs, outputs), steps, strict=True):
            matrix += ALPHA * layer.rates[:, None] * step

    assert train_batch(inputs, outputs, bags, batch, work, ALPHA, ALPHA) == pytest.approx(totals, rel=1e-4)
    for layer, start, end in zip((inputs, outputs), before, expected, strict=True):
        assert np.abs(end - start).max() > 1e-3
        np.testing.assert_allclose(layer.vectors - start, end - start, rtol=1e-3, atol=5e-6)


def test_the_kernel_is_right_on_a_processor_without_wide_vectors():
    test = f"{__file__}::test_steps_and_loss_match_plain_numpy"
    environment = os.environ | {"NUMBA_CPU_NAME": "generic"}
    run = subprocess.run([sys.executable, "-m", "pytest", test], env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout
