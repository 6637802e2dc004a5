"""One grid point as a job: from a folder of phrased text to a model's files."""

import logging
from pathlib import Path

import numpy as np
import pyarrow as pa

from veg2vec.config.embeddings import ModelSpec
from veg2vec.errors import InputError
from veg2vec.models.subwords import Subwords
from veg2vec.models.training import fit
from veg2vec.text.tokenized import FIRST_WORD, TokenizedText

MIN_WORDS = 10

logger = logging.getLogger(__name__)


def train_model(text_folder: Path, spec: ModelSpec, threads: int, folder: Path) -> None:
    """`threads` is what the job was given, which may be less than the spec asks for."""
    text = TokenizedText.load(text_folder)
    _check_size(text, spec)
    model = fit(text, spec.model_copy(update={"threads": threads}))
    model.embeddings.save(folder / "vectors.parquet")
    model.history.save(folder / "training.parquet")
    no_subwords = Subwords(pa.array([], pa.string()), np.zeros((0, spec.vector_size), np.float32))
    (model.subwords or no_subwords).save(folder / "subwords.parquet")
    logger.info(
        "Trained %s: %d words in %.1f s",
        spec.model_id,
        len(model.embeddings.words),
        sum(model.history.seconds),
    )


def _check_size(text: TokenizedText, spec: ModelSpec) -> None:
    common = np.count_nonzero(text.counts[FIRST_WORD:] >= spec.min_count)
    if common < MIN_WORDS:
        remedy = "set corpus: all in embeddings.grid" if spec.corpus == "kept" else "lower min_count"
        raise InputError(
            f"too little text to train on: a model needs {MIN_WORDS} words that occur {spec.min_count} times or more, "
            f"and the '{spec.corpus}' corpus has {common}; add abstracts or {remedy}"
        )
