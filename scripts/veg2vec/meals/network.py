"""The small network that weighs the evidence on a span's candidates.

It is plain NumPy, so the default method neither needs PyTorch nor waits for it to load.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from veg2vec.arrays import Float32s, Int64s

_HIDDEN = 48
_EPOCHS = 4
_BATCH = 64
_MIN_STEPS = 300
_LEARNING_RATE = 0.005


@dataclass(frozen=True)
class Network:
    """One hidden layer, whose weights for the inputs have the biases as their last row."""

    hidden: Float32s
    output: Float32s

    def probabilities(self, features: Float32s) -> Float32s:
        """Spans by candidates, from spans by candidates by features."""
        return self._forward(features)[1]

    def _forward(self, features: Float32s) -> tuple[Float32s, Float32s]:
        active = features.reshape(-1, features.shape[2]) @ self.hidden[:-1]
        active += self.hidden[-1]
        np.maximum(active, 0, out=active)
        return active, softmax((active @ self.output).reshape(features.shape[:2]), axis=1)

    def gradients(self, features: Float32s, answers: Int64s) -> tuple[Float32s, Float32s]:
        """Of the mean cross-entropy, with respect to `hidden` and `output`."""
        active, errors = self._forward(features)
        errors[np.arange(len(answers)), answers] -= 1
        errors = errors.ravel()
        errors /= len(answers)
        inner = (active > 0) * errors[:, None]
        by_input = np.vstack([features.reshape(len(errors), -1).T @ inner, inner.sum(axis=0)])
        return by_input * self.output, errors @ active


def fit_network(features: NDArray[np.float16], answers: Int64s, rng: np.random.Generator) -> Network:
    """Learn, with Adam, to pick candidate `answers[i]` of span i over its hard negatives."""
    sample = features[:2000].reshape(-1, features.shape[2]).astype(np.float32)
    mean, spread = sample.mean(axis=0), sample.std(axis=0) + np.float32(0.1)
    network = Network(
        rng.normal(0, len(mean) ** -0.5, (len(mean) + 1, _HIDDEN)).astype(np.float32),
        rng.normal(0, _HIDDEN**-0.5, _HIDDEN).astype(np.float32),
    )
    weights = (network.hidden, network.output)
    moments = [(np.zeros_like(weight), np.zeros_like(weight)) for weight in weights]
    steps = max(_MIN_STEPS, _EPOCHS * len(answers) // _BATCH)
    for step in range(1, steps + 1):
        batch = rng.integers(len(answers), size=_BATCH)
        gradients = network.gradients((features[batch] - mean) / spread, answers[batch])
        rate = _LEARNING_RATE * (1 - step / steps) * (1 - 0.999**step) ** 0.5 / (1 - 0.9**step)
        for weight, gradient, (first, second) in zip(weights, gradients, moments, strict=True):
            first += 0.1 * (gradient - first)
            second += 0.001 * (gradient**2 - second)
            weight -= rate * first / (np.sqrt(second) + 1e-8)
    scaled = network.hidden[:-1] / spread[:, None]
    return Network(np.vstack([scaled, network.hidden[-1] - mean @ scaled]), network.output)
