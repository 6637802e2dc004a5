"""Documents as sparse rows of word counts, straight from the integer arrays."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from veg2vec.arrays import Bools, Int64s
from veg2vec.text.stored import with_rows
from veg2vec.text.tokenized import AnyText


def count_batches(text: AnyText, columns: Int64s, chosen: Bools | None = None) -> Iterator[sparse.csr_array]:
    """How often each (chosen) document has each token of `columns`, one batch of documents at a time."""
    ones = np.ones(len(columns), np.float32)
    places = (columns.astype(np.int32), np.arange(len(columns), dtype=np.int32))
    to_column = sparse.csr_array((ones, places), shape=(len(text.counts), len(columns)))
    for rows, (tokens, offsets) in with_rows(text.token_batches()):
        entries = np.ones(len(tokens), np.float32), tokens, offsets.astype(np.int32)
        occurrences = sparse.csr_array(entries, shape=(len(offsets) - 1, len(text.counts)))
        # The product adds up repeated tokens in one pass, where `sum_duplicates` would sort each row.
        yield (occurrences if chosen is None else occurrences[chosen[rows]]) @ to_column


def count_words(text: AnyText, columns: Int64s, chosen: Bools | None = None) -> sparse.csr_array:
    return sparse.vstack(list(count_batches(text, columns, chosen)), format="csr")
