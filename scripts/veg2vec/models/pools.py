"""A text in pieces that fit in memory, since training reads documents in a random order."""

from collections.abc import Iterator

import numpy as np

from veg2vec.scratch import piece_count
from veg2vec.text.stored import TokenBatch
from veg2vec.text.tokenized import TokenizedText, offsets_of

DOCUMENTS_PER_READ = 100


def shuffled_pools(text: TokenizedText, rng: np.random.Generator) -> Iterator[TokenBatch]:
    """Every document once. Each pool is a fresh draw of short runs from all over the text."""
    count = piece_count(len(text.store))
    if count == 1:
        yield text.batch(0, len(text))
        return
    starts = rng.permutation(np.arange(0, len(text), DOCUMENTS_PER_READ))
    for share in np.array_split(starts, min(count, len(starts))):
        yield _joined([text.batch(first, first + DOCUMENTS_PER_READ) for first in np.sort(share)])


def _joined(runs: list[TokenBatch]) -> TokenBatch:
    lengths = np.concatenate([np.diff(run.offsets) for run in runs])
    return TokenBatch(np.concatenate([run.tokens for run in runs]), offsets_of(lengths))
