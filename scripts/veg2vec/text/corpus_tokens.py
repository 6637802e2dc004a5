"""Tokenises the corpus shard by shard, and then gives all shards one vocabulary."""

import logging
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from veg2vec.arrays import Int32s
from veg2vec.lexicon.model import Lexicon
from veg2vec.progress import progress
from veg2vec.text.stored import StoredText, TokenBatch, with_rows, write_text
from veg2vec.text.tokenized import DOCUMENTS_PER_BATCH, FIRST_WORD
from veg2vec.text.tokenizer import Tokenizer

BATCHES_PER_SHARD = 10

logger = logging.getLogger(__name__)


def tokenize_corpus(abstracts: Path, lexicon: Path, folder: Path) -> None:
    tokenizer = Tokenizer(Lexicon.load(lexicon))
    file = pq.ParquetFile(abstracts, pre_buffer=False)
    tables = progress(
        file.iter_batches(DOCUMENTS_PER_BATCH, columns=["id", "title", "abstract"]),
        "Tokenising",
        total=-(-file.metadata.num_rows // DOCUMENTS_PER_BATCH),
    )
    batches = ((table["abstract"], table["title"], table["id"].to_pylist()) for table in tables)
    with TemporaryDirectory(dir=folder) as scratch:
        shards: list[Path] = []
        for first in batches:
            shards.append(Path(scratch, str(len(shards))))
            shards[-1].mkdir()
            tokenizer.tokenize_batches(chain([first], islice(batches, BATCHES_PER_SHARD - 1))).save(shards[-1])
        vocabulary, numberings = _merge_vocabularies([StoredText(shard).vocabulary for shard in shards])
        write_text(folder, vocabulary, chain.from_iterable(map(_renumbered, shards, numberings)))
    logger.info(
        "Tokenised %d abstracts into %d words.", file.metadata.num_rows, np.sum(vocabulary["count"][FIRST_WORD:])
    )


def _merge_vocabularies(vocabularies: list[pa.Table]) -> tuple[pa.Table, list[Int32s]]:
    """One vocabulary in the order of `TokenizedText.renumbered`, and where each shard's tokens are in it."""
    entries = pa.concat_tables(vocabularies)
    # Chunk by chunk, since the words of all shards together can exceed Arrow's 2 GB for one array.
    encoded = entries["word"].dictionary_encode().chunks
    words, codes = encoded[-1].dictionary, np.concatenate([chunk.indices for chunk in encoded])
    named = entries.filter(entries["concept"].is_valid())
    merged = pa.table(
        {
            "word": words,
            "count": np.bincount(codes, entries["count"]).astype(np.int64),
            "concept": named["concept"].take(pc.index_in(words, named["word"])),
        }
    )
    by_count = pc.sort_indices(merged[FIRST_WORD:], [("count", "descending"), ("word", "ascending")])
    order = np.concatenate([np.arange(FIRST_WORD), np.asarray(by_count, np.int64) + FIRST_WORD])
    tokens = np.argsort(order).astype(np.int32)[codes]
    return merged.take(order), np.split(tokens, np.cumsum([len(table) for table in vocabularies[:-1]], dtype=int))


def _renumbered(shard: Path, new_tokens: Int32s) -> Iterator[tuple[list[str], TokenBatch]]:
    text = StoredText(shard)
    for rows, batch in with_rows(text.token_batches()):
        yield text.ids[rows], TokenBatch(new_tokens[batch.tokens], batch.offsets)
