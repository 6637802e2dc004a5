"""The pretrained networks, copied into the results so that features and queries use the same weights."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

from PIL import Image

from veg2vec.arrays import Float32s
from veg2vec.neural.sentence_encoder import SentenceEncoder
from veg2vec.recipes.backbone import Backbone


def copy_encoders(folder: Path, backbone: str, text_encoder: str | None = None) -> None:
    """The text encoder is fetched only for a backbone that reads no text."""
    network = Backbone(backbone, full_precision=True)
    network.save(folder / "backbone")
    if text_encoder and not network.reads_text:
        SentenceEncoder(text_encoder).save(folder / "sentences")


class Encoders:
    """The folder that `copy_encoders` wrote. Each network loads when it is first needed."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @property
    def aligned(self) -> bool:
        """Whether one network encodes both photos and texts, into one space."""
        return not (self._folder / "sentences").exists()

    def encode_photos(self, photos: Iterable[Image.Image]) -> Float32s:
        return self._backbone.encode_photos(photos)

    def encode_texts(self, texts: Sequence[str]) -> Float32s:
        return self._backbone.encode_texts(texts) if self.aligned else self._sentences.encode(texts)

    @cached_property
    def _backbone(self) -> Backbone:
        return Backbone(self._folder / "backbone")

    @cached_property
    def _sentences(self) -> SentenceEncoder:
        return SentenceEncoder(self._folder / "sentences")
