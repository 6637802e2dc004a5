"""SigLIP's forward pass in NumPy, since a query would wait seconds for PyTorch and transformers to import."""

import json
import string
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from sentencepiece import SentencePieceProcessor

from veg2vec.arrays import Float32s

_NO_PUNCTUATION = str.maketrans("", "", string.punctuation)
# What the code below assumes, by the file in which transformers saves it.
_ASSUMED: dict[str, dict[str, object]] = {
    "config.json": {"model_type": "siglip", "dtype": "float32"},
    "tokenizer_config.json": {"tokenizer_class": "SiglipTokenizer", "do_lower_case": True, "pad_token": "</s>"},
    "preprocessor_config.json": {"image_processor_type": "SiglipImageProcessor", "do_normalize": True},
}


def is_siglip(folder: Path) -> bool:
    """Whether `Siglip` gives the features that transformers would for the network in this folder."""
    saved = {name: _read_json(folder / name) if (folder / name).exists() else {} for name in _ASSUMED}
    return all(assumed.items() <= saved[name].items() for name, assumed in _ASSUMED.items()) and all(
        saved["config.json"][f"{side}_config"]["hidden_act"] == "gelu_pytorch_tanh" for side in ("text", "vision")
    )


class Siglip:
    """A network that `Backbone.save` wrote, in place of `Encoders`."""

    aligned = True

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        config, weights = _read_json(folder / "config.json"), _map_weights(folder / "model.safetensors")
        self._vision, self._text = (_Tower(side, config, weights) for side in ("vision", "text"))
        self._processor = _read_json(folder / "preprocessor_config.json")

    def encode_photos(self, photos: Iterable[Image.Image]) -> Float32s:
        return np.array([self._photo_features(photo) for photo in photos])

    def encode_texts(self, texts: Iterable[str]) -> Float32s:
        return np.array([self._text_features(text) for text in texts])

    def _photo_features(self, photo: Image.Image) -> Float32s:
        tower, processor = self._vision, self._processor
        resized = photo.resize((processor["size"]["width"], processor["size"]["height"]), processor["resample"])
        pixels = (np.asarray(resized) * processor["rescale_factor"] - processor["image_mean"]) / processor["image_std"]
        side = tower.config["patch_size"]
        patches = np.lib.stride_tricks.sliding_window_view(pixels, (side, side), (0, 1))[::side, ::side]
        rows = patches.reshape(-1, 3 * side**2).astype(np.float32)
        states = tower.normalise("post_layernorm", tower.encode(tower.linear("embeddings.patch_embedding", rows)))

        # One learned query pools the patches.
        sources = tower.weights["head.probe"][0], states, states
        maps = (np.split(tower.weights[f"head.attention.in_proj_{part}"], 3) for part in ("weight", "bias"))
        attended = tower.attend(*(rows @ weight.T + bias for rows, weight, bias in zip(sources, *maps, strict=True)))
        pooled = tower.linear("head.attention.out_proj", attended)
        return (pooled + tower.feed_forward("head.mlp", tower.normalise("head.layernorm", pooled))).ravel()

    def _text_features(self, text: str) -> Float32s:
        """Captions are padded to full length with the end marker, and the last position is read."""
        tower, length = self._text, self._text.config["max_position_embeddings"]
        pieces = self._pieces.encode(" ".join(text.lower().translate(_NO_PUNCTUATION).split()))[: length - 1]
        pieces += [self._pieces.piece_to_id("</s>")] * (length - len(pieces))
        states = tower.encode(tower.weights["embeddings.token_embedding.weight"][pieces])
        return tower.linear("head", tower.normalise("final_layer_norm", states[-1]))

    @cached_property
    def _pieces(self) -> SentencePieceProcessor:
        return SentencePieceProcessor(model_proto=(self._folder / "spiece.model").read_bytes())


class _Tower:
    """The transformer that both sides are. States have a row per position."""

    def __init__(self, side: str, config: dict[str, Any], weights: dict[str, Float32s]) -> None:
        self.config, prefix = config[f"{side}_config"], f"{side}_model."
        self.weights = {name.removeprefix(prefix): array for name, array in weights.items() if name.startswith(prefix)}

    def encode(self, embedded: Float32s) -> Float32s:
        states = embedded + self.weights["embeddings.position_embedding.weight"]
        for layer in (f"encoder.layers.{number}" for number in range(self.config["num_hidden_layers"])):
            normal = self.normalise(f"{layer}.layer_norm1", states)
            attended = self.attend(*(self.linear(f"{layer}.self_attn.{role}_proj", normal) for role in "qkv"))
            states += self.linear(f"{layer}.self_attn.out_proj", attended)
            states += self.feed_forward(f"{layer}.mlp", self.normalise(f"{layer}.layer_norm2", states))
        return states

    def linear(self, name: str, states: Float32s) -> Float32s:
        weight = self.weights[f"{name}.weight"]
        mapped = states @ weight.reshape(len(weight), -1).T
        mapped += self.weights[f"{name}.bias"]
        return mapped

    def normalise(self, name: str, states: Float32s) -> Float32s:
        centred = states - states.mean(axis=-1, keepdims=True)
        centred /= np.sqrt(np.square(centred).mean(axis=-1, keepdims=True) + self.config["layer_norm_eps"])
        return np.asarray(centred * self.weights[f"{name}.weight"] + self.weights[f"{name}.bias"])

    def attend(self, *queries_keys_values: Float32s) -> Float32s:
        heads = self.config["num_attention_heads"]
        queries, keys, values = (rows.reshape(len(rows), heads, -1).swapaxes(0, 1) for rows in queries_keys_values)
        shares = queries * keys.shape[-1] ** -0.5 @ keys.mT
        shares -= shares.max(axis=-1, keepdims=True)
        np.exp(shares, out=shares)
        mixed = shares @ values / shares.sum(axis=-1, keepdims=True)
        return np.asarray(mixed.swapaxes(0, 1).reshape(queries.shape[1], -1))

    def feed_forward(self, name: str, states: Float32s) -> Float32s:
        """With GELU in its tanh form."""
        inner = self.linear(f"{name}.fc1", states)
        inner *= 0.5 + 0.5 * np.tanh((2 / np.pi) ** 0.5 * inner * (1 + 0.044715 * inner * inner))
        return self.linear(f"{name}.fc2", inner)


def _map_weights(path: Path) -> dict[str, Float32s]:
    """Views of a safetensors file, whose library would copy hundreds of megabytes for each query."""
    content = np.asarray(np.memmap(path, mode="r"))
    start = 8 + int.from_bytes(content[:8], "little")
    return {
        name: content[start:][slice(*entry["data_offsets"])].view(np.float32).reshape(entry["shape"])
        for name, entry in json.loads(content[8:start].tobytes()).items()
        if name != "__metadata__"
    }


def _read_json(path: Path) -> dict[str, Any]:
    return dict(json.loads(path.read_bytes()))
