"""A frozen pretrained network that describes photos and, if it was trained on captions, short texts."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import torch
import transformers
from PIL import Image

from veg2vec.arrays import Float32s
from veg2vec.errors import InputError
from veg2vec.neural.training import choose_device

_CPU_BATCH, _GPU_BATCH = 8, 128

Item = TypeVar("Item")


class Backbone:
    """An image model such as ResNet or DINOv2, or an image-text model such as SigLIP or CLIP."""

    def __init__(self, model: str | Path, full_precision: bool = False) -> None:
        self._model = model
        self._device = choose_device()
        # Where the processor has bfloat16, it is over twice as fast and barely moves the features.
        fast = self._device.type == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16")
        self._dtype = torch.bfloat16 if fast and not full_precision else torch.float32
        with self._loading():
            self._processor = transformers.AutoImageProcessor.from_pretrained(model, backend="pil")
            # Other weight formats are pickles, which run code when loaded.
            network = transformers.AutoModel.from_pretrained(model, use_safetensors=True, dtype=self._dtype)
        self._network = network.to(self._device, memory_format=torch.channels_last).eval()

    @property
    def reads_text(self) -> bool:
        """Whether `encode_texts` works. Its vectors then lie in the same space as those of photos."""
        return hasattr(self._network, "get_text_features")

    def save(self, folder: Path) -> None:
        """Write a copy that loads without a network."""
        self._network.to(memory_format=torch.contiguous_format)  # safetensors stores no other layout.
        for part in (self._processor, self._network, *([self._tokenizer] if self.reads_text else [])):
            part.save_pretrained(folder)

    def encode_photos(self, photos: Iterable[Image.Image]) -> Float32s:
        """One row per photo. Only a batch of photos is held at a time."""
        return self._in_batches(self._photo_features, photos)

    def encode_texts(self, texts: Iterable[str]) -> Float32s:
        """One row per text, cut to the length of a caption."""
        return self._in_batches(self._text_features, texts)

    def _in_batches(self, encode: Callable[[list[Item]], torch.Tensor], items: Iterable[Item]) -> Float32s:
        size = _CPU_BATCH if self._device.type == "cpu" else _GPU_BATCH
        remaining, rows = iter(items), []
        with torch.inference_mode():
            while batch := list(islice(remaining, size)):
                # A copy, since a pooled row can be a view that keeps all of the batch's activations alive.
                rows.append(encode(batch).float().cpu().numpy().copy())
        return np.concatenate(rows) if rows else np.zeros((0, 0), np.float32)

    def _photo_features(self, photos: list[Image.Image]) -> torch.Tensor:
        inputs = self._processor(photos, return_tensors="pt", input_data_format="channels_first")
        pixels = inputs["pixel_values"].to(self._device, self._dtype, memory_format=torch.channels_last)
        output = (self._network.get_image_features if self.reads_text else self._network)(pixel_values=pixels)
        pooled = output.get("pooler_output")
        # ViT's pooling layer has weights that a classifier's checkpoint lacks, so its class token is read.
        if pooled is None or hasattr(getattr(self._network, "pooler", None), "dense"):
            pooled = output.last_hidden_state[:, 0]
        features: torch.Tensor = pooled.flatten(1)
        return features

    def _text_features(self, texts: list[str]) -> torch.Tensor:
        # SigLIP learned from captions padded to full length, and reads the last position.
        length = self._network.config.text_config.max_position_embeddings
        inputs = self._tokenizer(texts, padding="max_length", max_length=length, truncation=True, return_tensors="pt")
        features: torch.Tensor = self._network.get_text_features(
            input_ids=inputs["input_ids"].to(self._device)
        ).pooler_output
        return features

    @cached_property
    def _tokenizer(self) -> Any:
        with self._loading():
            return transformers.AutoTokenizer.from_pretrained(self._model)

    @contextmanager
    def _loading(self) -> Iterator[None]:
        transformers.logging.disable_progress_bar()
        transformers.logging.set_verbosity_error()
        try:
            yield
        except (OSError, ValueError) as error:
            cause = str(error).strip().partition("\n")[0]
            raise InputError(f"cannot load the image backbone '{self._model}': {cause}") from error
