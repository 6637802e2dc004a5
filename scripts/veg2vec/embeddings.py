"""Word vectors and their file, `vectors.parquet`."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from veg2vec.arrays import Bools, Float32s, Int64s

_READ_BYTES, _READ_ROWS = 2**20, 4096


@dataclass(frozen=True)
class Embeddings:
    """One row per word, the commonest first."""

    words: list[str]
    counts: Int64s
    vectors: Float32s
    output_vectors: Float32s

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    @cached_property
    def unit_vectors(self) -> Float32s:
        return unit_rows(self.vectors)

    def save(self, path: Path) -> None:
        table = pa.table(
            {
                "word": pa.array(self.words, pa.string()),
                "count": self.counts,
                "vector": _to_column(self.vectors),
                "output_vector": _to_column(self.output_vectors),
            }
        )
        # Floats barely compress, and plain pages load several times faster.
        pq.write_table(table, path, compression="none", use_dictionary=False)

    @classmethod
    def load(cls, path: Path) -> Self:
        with pq.ParquetFile(path, pre_buffer=False, buffer_size=_READ_BYTES) as file:
            table = file.read(["word", "count"])
            vectors, output_vectors = _read_matrix(file, "vector"), _read_matrix(file, "output_vector")
        return cls(table["word"].to_pylist(), table["count"].to_numpy(), vectors, output_vectors)


def unit_rows(matrix: Float32s) -> Float32s:
    """Scale each row to length 1. A zero row stays zero."""
    lengths = np.linalg.norm(matrix, axis=-1, keepdims=True)
    return np.asarray(matrix / np.maximum(lengths, 1e-12), dtype=np.float32)


def best_rows(scores: Float32s, allowed: Bools, top: int) -> Int64s:
    """The allowed rows with the highest scores, best first. Ties go to the earlier row."""
    contenders = scores[allowed]
    if len(contenders) > top:
        contenders.partition(-top)
        allowed = allowed & (scores >= contenders[-top])
    rows = np.flatnonzero(allowed)
    return rows[np.argsort(-scores[rows], kind="stable")[:top]]


def _to_column(matrix: Float32s) -> pa.FixedSizeListArray:
    return pa.FixedSizeListArray.from_arrays(np.ravel(matrix), matrix.shape[1])


def _read_matrix(file: pq.ParquetFile, name: str) -> Float32s:
    """In batches, because decoding a whole column takes several times its size."""
    matrix = np.empty((file.metadata.num_rows, file.schema_arrow.field(name).type.list_size), np.float32)
    values, filled = matrix.reshape(-1), 0
    for batch in file.iter_batches(_READ_ROWS, columns=[name]):
        part = batch[name].flatten().to_numpy()
        values[filled : filled + len(part)] = part
        filled += len(part)
    return matrix
