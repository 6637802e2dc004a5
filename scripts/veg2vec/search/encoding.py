"""The abstracts as a pretrained sentence encoder sees them, for the runs that can have one."""

import logging
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from veg2vec.arrays import Float32s
from veg2vec.config.search import AUTOMATIC, NO_ENCODER
from veg2vec.embeddings import unit_rows
from veg2vec.errors import InputError
from veg2vec.neural import extra
from veg2vec.search.storage import ArrayFolder
from veg2vec.text.sentences import sentence_texts

if TYPE_CHECKING:
    from veg2vec.neural.sentence_encoder import SentenceEncoder
    from veg2vec.search.bert import Bert

logger = logging.getLogger(__name__)

ENCODED = "search/encoder"
DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MOST_AUTOMATIC = 10_000
# Whitening damps only the directions whose variance is near this many times the mean, or above.
_DAMPING = 10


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
        return (folder / "model").is_dir() and extra.is_available()

    @cached_property
    def _encoder(self) -> "Bert | SentenceEncoder":
        from veg2vec.search.bert import Bert

        model = self._store.path / "model"
        return Bert(model) if Bert.can_load(model) else _load(model)

    def encode(self, question: str) -> tuple[Float32s, Float32s]:
        """The question's vector for `abstracts`, and for `titles`."""
        vector = self._encoder.encode([question])[0]
        return unit_rows(vector @ self._whitening), vector


def encode_corpus(abstracts: Path, setting: str | None, folder: Path) -> None:
    """Without an encoder the folder stays empty, and search uses the corpus's own vectors alone."""
    folder.mkdir()
    file = pq.ParquetFile(abstracts, pre_buffer=False)
    if (encoder := _choose(setting, file.metadata.num_rows)) is None:
        return
    wholes, openings = [], []
    for batch in file.iter_batches(MOST_AUTOMATIC, columns=["title", "abstract"]):
        papers = sentence_texts(batch["abstract"], batch["title"])
        wholes.append(encoder.encode([" ".join(sentences) for sentences in papers]))
        openings.append(encoder.encode([sentences[0] for sentences in papers]))
    save_encoded(np.concatenate(wholes), np.concatenate(openings), folder)
    ArrayFolder(folder).save(papers=file.read(["id"]))
    encoder.save(folder / "model")


def save_encoded(abstracts: Float32s, titles: Float32s, folder: Path) -> None:
    """Abstracts of one field crowd into a few directions, so those are damped."""
    centred = abstracts - abstracts.mean(axis=0)
    variances, directions = np.linalg.eigh(centred.T @ centred)
    whitening = directions / np.sqrt(variances + _DAMPING * variances.mean() + 1e-6)
    ArrayFolder(folder).save(abstracts=unit_rows(centred @ whitening), titles=titles, whitening=whitening)


def _choose(setting: str | None, abstracts: int) -> "SentenceEncoder | None":
    if setting in (None, NO_ENCODER):
        return None
    if setting != AUTOMATIC:
        return _load(str(setting))
    if abstracts > MOST_AUTOMATIC:
        logger.info(
            "Search skips the encoder, which is slow on %d abstracts. To use it, set search.encoder: %s",
            abstracts,
            DEFAULT_ENCODER,
        )
    elif extra.is_available():
        try:
            return _load(DEFAULT_ENCODER)
        except InputError as error:
            logger.warning("Search goes without an encoder until you pass -R encode_abstracts: %s", error)
    return None


def _load(model: str | Path) -> "SentenceEncoder":
    if not extra.is_available():
        raise InputError(f"a sentence encoder needs PyTorch; {extra.INSTALL_HINT}")
    from veg2vec.neural.sentence_encoder import SentenceEncoder

    return SentenceEncoder(model)
