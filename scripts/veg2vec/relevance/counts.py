"""Documents as sparse rows of word counts, straight from the integer arrays."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from veg2vec.arrays import Bools, Int64s
from veg2vec.text.tokenized import TokenizedText


def count_batches(text: TokenizedText, columns: Int64s, chosen: Bools | None = None) -> Iterator[sparse.csr_array]:
    """How often each (chosen) document has each token of `columns`, one batch of documents at a time."""
    ones = np.ones(len(columns), np.float32)
    places = (columns.astype(np.int32), np.arange(len(columns), dtype=np.int32))
    to_column = sparse.csr_array((ones, places), shape=(len(text.words), len(columns)))
    for first, last in text.batches():
        offsets = text.offsets[first : last + 1]
        tokens = text.tokens[offsets[0] : offsets[-1]]
        occurrences = sparse.csr_array(
            (np.ones(len(tokens), np.float32), tokens, (offsets - offsets[0]).astype(np.int32)),
            shape=(last - first, len(text.words)),
        )
        # The product adds up repeated tokens in one pass, where `sum_duplicates` would sort each row.
        yield (occurrences if chosen is None else occurrences[chosen[first:last]]) @ to_column


def count_words(text: TokenizedText, columns: Int64s, chosen: Bools | None = None) -> sparse.csr_array:
    return sparse.vstack(list(count_batches(text, columns, chosen)), format="csr")
