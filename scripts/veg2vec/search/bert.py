"""Encodes one question with a saved BERT model in NumPy, since importing PyTorch takes several seconds."""

import json
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file
from scipy.special import ndtr, softmax
from tokenizers import Tokenizer

from veg2vec.arrays import Float32s
from veg2vec.embeddings import unit_rows


class Bert:
    """Gives the vectors of the `SentenceEncoder` that was saved to `folder`."""

    def __init__(self, folder: Path) -> None:
        self._config = json.loads((folder / "config.json").read_bytes())
        self._weights = load_file(folder / "model.safetensors")
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        limit = json.loads((folder / "tokenizer_config.json").read_bytes())["model_max_length"]
        self._tokenizer.enable_truncation(limit)
        self._tokenizer.no_padding()

    @staticmethod
    def can_load(folder: Path) -> bool:
        config = json.loads((folder / "config.json").read_bytes())
        return (config["model_type"], config.get("hidden_act")) == ("bert", "gelu")

    def encode(self, texts: list[str]) -> Float32s:
        return unit_rows(np.stack([self._states(text).mean(axis=0) for text in texts]))

    def _states(self, text: str) -> Float32s:
        tokens = self._tokenizer.encode(text).ids
        word, position, token_type = (
            self._weights[f"embeddings.{kind}_embeddings.weight"] for kind in ("word", "position", "token_type")
        )
        states = self._normalise("embeddings", word[tokens] + position[: len(tokens)] + token_type[0])
        for number in range(self._config["num_hidden_layers"]):
            layer = f"encoder.layer.{number}"
            states = self._add(f"{layer}.attention.output", states, self._attend(layer, states))
            hidden = self._linear(f"{layer}.intermediate.dense", states)
            states = self._add(f"{layer}.output", states, hidden * ndtr(hidden))
        return states

    def _attend(self, layer: str, states: Float32s) -> Float32s:
        by_head = len(states), self._config["num_attention_heads"], -1
        queries, keys, values = (
            self._linear(f"{layer}.attention.self.{part}", states).reshape(by_head).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        attention = softmax(queries @ keys.mT / keys.shape[-1] ** 0.5, axis=-1)
        return np.asarray((attention @ values).swapaxes(0, 1).reshape(states.shape))

    def _add(self, name: str, states: Float32s, update: Float32s) -> Float32s:
        return self._normalise(name, states + self._linear(f"{name}.dense", update))

    def _linear(self, name: str, states: Float32s) -> Float32s:
        return np.asarray(states @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"])

    def _normalise(self, name: str, states: Float32s) -> Float32s:
        spread = np.sqrt(states.var(axis=1, keepdims=True) + self._config["layer_norm_eps"])
        scale, shift = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return np.asarray((states - states.mean(axis=1, keepdims=True)) / spread * scale + shift)
