"""Fetches a sentence encoder, runs it on each shard of the abstracts, and joins the vectors.

Without an encoder each job leaves an empty folder, and search uses the corpus's own vectors alone.
"""

import logging
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pyarrow.parquet as pq

from veg2vec.arrays import Float32s
from veg2vec.config.asking import AUTOMATIC, NO_ENCODER
from veg2vec.embeddings import unit_rows
from veg2vec.errors import InputError
from veg2vec.neural import extra
from veg2vec.search.encoding import MODEL, load_encoder
from veg2vec.search.storage import ArrayFolder
from veg2vec.shards import Shard
from veg2vec.text.sentences import sentence_texts

if TYPE_CHECKING:
    from veg2vec.neural.sentence_encoder import SentenceEncoder

logger = logging.getLogger(__name__)

DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MOST_AUTOMATIC = 10_000
_BATCH = 10_000
# Whitening damps only the directions whose variance is near this many times the mean, or above.
_DAMPING = 10


def fetch_encoder(abstracts: Path, setting: str | None, folder: Path) -> None:
    folder.mkdir()
    if encoder := _choose(setting, pq.read_metadata(abstracts).num_rows):
        encoder.save(folder / MODEL)


def encode_shard(shard: Shard, fetched: Path, folder: Path) -> None:
    folder.mkdir()
    if not (fetched / MODEL).exists():
        return
    encoder = load_encoder(fetched / MODEL)
    for number, batch in enumerate(shard.batches(["title", "abstract"], _BATCH, "Encoding")):
        papers = sentence_texts(batch["abstract"], batch["title"])
        ArrayFolder(folder / f"{number:06}").save(
            abstracts=encoder.encode([" ".join(sentences) for sentences in papers]),
            titles=encoder.encode([sentences[0] for sentences in papers]),
        )


def merge_encodings(abstracts: Path, fetched: Path, shards: Sequence[Path], folder: Path) -> None:
    """Abstracts of one field crowd into a few directions, so those are damped."""
    folder.mkdir()
    if not (fetched / MODEL).exists():
        return
    shutil.copytree(fetched / MODEL, folder / MODEL)
    ids = pq.ParquetFile(abstracts).read(["id"])
    mean = np.sum([batch.sum(axis=0) for batch in _batches(shards, "abstracts")], axis=0) / len(ids)
    scatter = sum((batch - mean).T @ (batch - mean) for batch in _batches(shards, "abstracts"))
    variances, directions = np.linalg.eigh(scatter)
    whitening = directions / np.sqrt(variances + _DAMPING * variances.mean() + 1e-6)
    store = ArrayFolder(folder)
    store.save(papers=ids, whitening=whitening)
    store.save_rows("abstracts", (unit_rows((batch - mean) @ whitening) for batch in _batches(shards, "abstracts")))
    store.save_rows("titles", _batches(shards, "titles"))


def _batches(shards: Sequence[Path], name: str) -> Iterator[Float32s]:
    return (ArrayFolder(batch).dense(name) for shard in shards for batch in sorted(shard.glob("[0-9]*")))


def _choose(setting: str | None, abstracts: int) -> "SentenceEncoder | None":
    if setting in (None, NO_ENCODER):
        return None
    if setting != AUTOMATIC:
        return load_encoder(str(setting))
    if abstracts > MOST_AUTOMATIC:
        logger.info(
            "Search skips the encoder, which is slow on %d abstracts. To use it, set search.encoder: %s",
            abstracts,
            DEFAULT_ENCODER,
        )
    elif extra.is_available():
        try:
            return load_encoder(DEFAULT_ENCODER)
        except InputError as error:
            logger.warning("Search goes without an encoder until you pass -R fetch_encoder: %s", error)
    return None
