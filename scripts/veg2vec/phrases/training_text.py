"""Builds the text that models train on."""

import logging
from pathlib import Path

import pyarrow.parquet as pq

from veg2vec.config.phrases import PhrasesConfig
from veg2vec.errors import InputError
from veg2vec.phrases.learning import learn_phrases
from veg2vec.text.stored import StoredText
from veg2vec.text.tokenized import select

logger = logging.getLogger(__name__)


def build_training_text(
    text_folder: Path,
    abstracts: Path,
    scores: Path | None,
    config: PhrasesConfig,
    keep_retracted: bool,
    folder: Path,
) -> None:
    """Train on the kept abstracts if there are relevance `scores`, and otherwise on all of them."""
    if scores:
        chosen = pq.read_table(scores, columns=["kept"])["kept"].to_numpy()
    else:
        chosen = ~pq.read_table(abstracts, columns=["retracted"])["retracted"].to_numpy() | keep_retracted
    if not chosen.any():
        raise InputError("No abstract is left to train on: each was retracted or dropped by the relevance filter.")
    phraser, text = learn_phrases(select(StoredText(text_folder), chosen), config)
    text.save(folder)
    phraser.save(folder / "phrases.parquet")
    logger.info("Learned %d phrases from %d abstracts.", len(phraser.table), len(text))
