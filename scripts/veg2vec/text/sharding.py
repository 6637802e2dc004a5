"""Tokenises one shard of the corpus."""

from itertools import chain, islice
from pathlib import Path

from veg2vec.lexicon.model import Lexicon
from veg2vec.shards import Shard
from veg2vec.text.tokenized import DOCUMENTS_PER_BATCH
from veg2vec.text.tokenizer import Tokenizer

BATCHES_PER_PIECE = 10


def tokenize_shard(shard: Shard, lexicon: Path, folder: Path) -> None:
    """Write numbered pieces that each fit in memory, and each have a vocabulary of their own."""
    tokenizer = Tokenizer(Lexicon.load(lexicon))
    tables = shard.batches(["id", "title", "abstract"], DOCUMENTS_PER_BATCH, "Tokenising")
    batches = ((table["abstract"], table["title"], table["id"].to_pylist()) for table in tables)
    folder.mkdir()
    for number, first in enumerate(batches):
        (piece := folder / f"{number:06}").mkdir()
        tokenizer.tokenize_batches(chain([first], islice(batches, BATCHES_PER_PIECE - 1))).save(piece)
