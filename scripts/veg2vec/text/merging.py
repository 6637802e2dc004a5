"""Gives the tokenised shards one vocabulary."""

import logging
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from veg2vec.arrays import Int32s
from veg2vec.text.stored import StoredText, TokenBatch, write_text
from veg2vec.text.tokenized import FIRST_WORD, vocabulary_order, with_ids

logger = logging.getLogger(__name__)


def merge_tokens(shards: Sequence[Path], folder: Path) -> None:
    """The result is that of tokenising all abstracts at once, however they were cut."""
    pieces = [piece for shard in shards for piece in sorted(shard.glob("[0-9]*"))]
    vocabulary, numberings = _merge_vocabularies([StoredText(piece).vocabulary for piece in pieces])
    write_text(folder, vocabulary, chain.from_iterable(map(_renumbered, pieces, numberings)))
    words = pc.sum(vocabulary["count"][FIRST_WORD:], min_count=0).as_py()
    logger.info("Tokenised %d abstracts into %d words.", len(StoredText(folder)), words)


def _merge_vocabularies(vocabularies: list[pa.Table]) -> tuple[pa.Table, list[Int32s]]:
    """One vocabulary, and where each piece's tokens are in it."""
    entries = pa.concat_tables(vocabularies)
    # Chunk by chunk, since the words of all pieces together can exceed Arrow's 2 GB for one array.
    encoded = entries["word"].dictionary_encode().chunks
    words, codes = encoded[-1].dictionary, np.concatenate([chunk.indices for chunk in encoded])
    counts = np.bincount(codes, entries["count"]).astype(np.int64)
    named = entries.filter(entries["concept"].is_valid())
    concepts = named["concept"].take(pc.index_in(words, named["word"]))
    order = vocabulary_order(words, counts)
    tokens = np.argsort(order).astype(np.int32)[codes]
    merged = pa.table({"word": words, "count": counts, "concept": concepts}).take(order)
    return merged, np.split(tokens, np.cumsum([len(table) for table in vocabularies[:-1]], dtype=int))


def _renumbered(piece: Path, new_tokens: Int32s) -> Iterator[tuple[list[str], TokenBatch]]:
    for ids, (tokens, offsets) in with_ids(StoredText(piece)):
        yield ids, TokenBatch(new_tokens[tokens], offsets)
