"""The abstracts as a pretrained sentence encoder sees them, for the runs that can have one."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa

from veg2vec.arrays import Float32s
from veg2vec.embeddings import unit_rows
from veg2vec.errors import InputError
from veg2vec.neural import extra
from veg2vec.search.storage import ArrayFolder

if TYPE_CHECKING:
    from veg2vec.neural.sentence_encoder import SentenceEncoder
    from veg2vec.search.bert import Bert

ENCODED, MODEL = "search/encoder", "model"


class EncodedCorpus:
    def __init__(self, folder: Path, ids: pa.ChunkedArray) -> None:
        self._store = ArrayFolder(folder)
        if not self._store.table("papers")["id"].equals(ids):
            raise InputError(f"{folder} is for another corpus than the index; run the search target again")
        self.abstracts: Float32s = self._store.dense("abstracts")
        self.titles: Float32s = self._store.dense("titles")
        self._whitening: Float32s = self._store.dense("whitening")

    @staticmethod
    def is_usable(folder: Path) -> bool:
        return (folder / MODEL).is_dir() and extra.is_available()

    @cached_property
    def _encoder(self) -> "Bert | SentenceEncoder":
        from veg2vec.search.bert import Bert

        model = self._store.path / MODEL
        return Bert(model) if Bert.can_load(model) else load_encoder(model)

    def encode(self, question: str) -> tuple[Float32s, Float32s]:
        """The question's vector for `abstracts`, and for `titles`."""
        vector = self._encoder.encode([question])[0]
        return unit_rows(vector @ self._whitening), vector


def load_encoder(model: str | Path) -> "SentenceEncoder":
    if not extra.is_available():
        raise InputError(f"a sentence encoder needs PyTorch; {extra.INSTALL_HINT}")
    from veg2vec.neural.sentence_encoder import SentenceEncoder

    return SentenceEncoder(model)
