"""A corpus of any size, made from the real abstracts, whose vocabulary keeps growing as a real one does."""

import string
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from veg2vec.text.chunks import Chunks

ABSTRACTS_PER_FILE = 150_000
RARE_BELOW = 20
# A tail this heavy makes the spellings of a word grow as the 0.6th power of its uses, which is Heaps' law.
TAIL = 0.7
PREFIXES = pa.array(
    ["", *(a + b + c for a in string.ascii_lowercase for b in "aeiouy" for c in string.ascii_lowercase)],
    pa.large_string(),
)
NOTHING, SPACE = (pa.scalar(text, pa.large_string()) for text in ("", " "))


def generate(data: Path, paths: Sequence[Path]) -> None:
    """Each file has the same abstracts under new PMIDs, and each use of a rare word draws its own spelling."""
    columns = ["title", "abstract", "year", "journal", "mesh", "publication_types"]
    real = pq.read_table(sorted(data.glob("corpus/abstracts-*.parquet")), columns=columns)[:ABSTRACTS_PER_FILE]
    chunks = Chunks.split(real["abstract"])
    is_rare = (np.bincount(chunks.codes) < RARE_BELOW) & chunks.matching("^[A-Za-z]")
    rare = np.flatnonzero(is_rare[chunks.codes])
    originals = chunks.distinct.take(chunks.codes[rare])
    codes = chunks.codes.copy()
    codes[rare] = len(chunks.distinct) + np.arange(len(rare))

    for number, path in enumerate(paths):
        draws = np.random.default_rng(number).pareto(TAIL, len(rare)) % len(PREFIXES)
        respelled = pc.binary_join_element_wise(PREFIXES.take(draws.astype(np.int64)), originals, NOTHING)
        words = pa.concat_arrays([chunks.distinct, respelled]).take(codes)
        pmids = pa.array(number * len(real) + 1 + np.arange(len(real)))
        bodies = pc.binary_join(pa.LargeListArray.from_arrays(chunks.offsets, words), SPACE)
        # The number makes the texts differ even where no word is rare.
        abstracts = pc.binary_join_element_wise(bodies, pmids.cast(pa.large_string()), SPACE)
        table = real.drop_columns("abstract").append_column("abstract", abstracts).append_column("pmid", pmids)
        pq.write_table(table, path, row_group_size=10_000, compression="lz4", use_dictionary=False)
