"""Tokenises the whole corpus."""

import logging
from pathlib import Path

import pyarrow.parquet as pq

from veg2vec.lexicon.model import Lexicon
from veg2vec.progress import progress
from veg2vec.text.tokenized import DOCUMENTS_PER_BATCH, FIRST_WORD
from veg2vec.text.tokenizer import Tokenizer

logger = logging.getLogger(__name__)


def tokenize_corpus(abstracts: Path, lexicon: Path, folder: Path) -> None:
    file = pq.ParquetFile(abstracts)
    batches = progress(
        file.iter_batches(DOCUMENTS_PER_BATCH, columns=["id", "title", "abstract"]),
        "Tokenising",
        total=-(-file.metadata.num_rows // DOCUMENTS_PER_BATCH),
    )
    text = Tokenizer(Lexicon.load(lexicon)).tokenize_batches(
        (batch["abstract"], batch["title"], batch["id"].to_pylist()) for batch in batches
    )
    text.save(folder)
    logger.info("Tokenised %d abstracts into %d words.", len(text), text.counts[FIRST_WORD:].sum())
