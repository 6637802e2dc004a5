"""Text cut at white space, with each distinct chunk stored once.

A corpus repeats its chunks some thirty times over, so rules look at each distinct chunk and arrays do the rest.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from veg2vec.arrays import Bools, Int32s, Int64s
from veg2vec.text.tokenized import offsets_of

Texts: TypeAlias = Sequence[str | None] | pa.Array | pa.ChunkedArray


@dataclass(frozen=True)
class Chunks:
    distinct: pa.Array
    codes: Int32s
    """The text, as positions in `distinct`."""
    offsets: Int64s
    """Where each document starts in `codes`."""
    passage_ends: Int64s
    """The last position of each title and of each body."""

    @classmethod
    def split(cls, texts: Texts, titles: Texts | None = None) -> Self:
        bodies = _trimmed(texts)
        headings = _trimmed([None] * len(bodies) if titles is None else titles)
        has_title = np.asarray(pc.not_equal(headings, ""))
        present = np.column_stack([has_title, np.ones_like(has_title)])
        order = np.arange(present.size).reshape(2, -1).T[present]
        passages = pc.utf8_split_whitespace(pa.concat_arrays([headings, bodies]).take(order))
        encoded = passages.flatten().dictionary_encode()
        passage_offsets = np.asarray(passages.offsets, np.int64)
        offsets = passage_offsets[offsets_of(present.sum(axis=1))]
        return cls(encoded.dictionary, np.asarray(encoded.indices), offsets, passage_offsets[1:] - 1)

    def matching(self, pattern: str) -> Bools:
        """Which of the distinct chunks hold this RE2 pattern."""
        return np.asarray(pc.match_substring_regex(self.distinct, pattern))

    def documents_at(self, positions: Int64s) -> Int64s:
        return np.searchsorted(self.offsets, positions, side="right") - 1


def _trimmed(texts: Texts) -> pa.Array:
    array = texts.combine_chunks() if isinstance(texts, pa.ChunkedArray) else pa.array(texts)
    return pc.utf8_trim_whitespace(array.cast(pa.large_string()).fill_null(""))
