"""Bags of words as the rows of sparse matrices."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from veg2vec.arrays import Float32s, Int32s, Int64s
from veg2vec.text.tokenized import offsets_of


def count_bags(items: Int32s, offsets: Int64s, width: int) -> csr_array:
    """Row `i` counts `items[offsets[i]:offsets[i + 1]]`."""
    index_type = np.int32 if len(items) < 2**31 else np.int64
    entries = np.ones(len(items), np.float32), items.astype(index_type), offsets.astype(index_type)
    bags = csr_array(entries, shape=(len(offsets) - 1, width))
    bags.sum_duplicates()
    return bags


def bags_of(rows: Sequence[Sequence[int]], width: int) -> csr_array:
    items = np.array([item for row in rows for item in row], np.int32)
    return count_bags(items, offsets_of(np.array([len(row) for row in rows], np.int64)), width)


def row_entries(bags: csr_array, row: int) -> tuple[Int32s, Float32s]:
    """A row's columns and values, without the cost of building a matrix for it."""
    part = slice(bags.indptr[row], bags.indptr[row + 1])
    return bags.indices[part], bags.data[part]


def revalued(bags: csr_array, values: Float32s) -> csr_array:
    """The same entries with other values. The columns are copied, because SciPy may sort them in place."""
    return csr_array((values, bags.indices.copy(), bags.indptr), shape=bags.shape)


def tfidf_rows(bags: csr_array, idf: Float32s) -> csr_array:
    """Logarithmic counts times `idf`, with each row at length 1."""
    weighted = revalued(bags, (1 + np.log(bags.data)) * idf[bags.indices])
    lengths = np.sqrt(weighted.power(2).sum(axis=1))
    weighted.data /= np.repeat(lengths, np.diff(bags.indptr))
    return weighted
