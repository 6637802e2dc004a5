"""Matrices as Parquet files, and the look-up of single rows in large tables."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from veg2vec.arrays import Float32s


def write_vectors(matrix: Float32s, path: Path) -> None:
    # Lists of free length, because an empty shard knows no width.
    column = pa.LargeListArray.from_arrays(np.arange(len(matrix) + 1) * matrix.shape[1], matrix.ravel())
    pq.write_table(pa.table({"vector": column}), path, 10_000, compression="none", use_dictionary=False)


def read_vectors(*shards: Path) -> Float32s:
    """The rows of all shards, in order."""
    files = [pq.ParquetFile(shard) for shard in shards]
    matrix, filled = np.zeros((0, 0), np.float32), 0
    for batch in (batch for file in files for batch in file.iter_batches(10_000)):
        rows = batch["vector"].flatten().to_numpy().reshape(len(batch), -1)
        if not filled:
            matrix = np.empty((sum(file.metadata.num_rows for file in files), rows.shape[1]), np.float32)
        matrix[filled : filled + len(rows)] = rows
        filled += len(rows)
    return matrix


def read_rows(path: Path, rows: Iterable[int], columns: list[str]) -> pa.Table:
    """The entries with these values of `row`, in this order, from only the row groups that hold them.

    A value that no entry has gives nulls.
    """
    wanted = pa.array(rows, pa.int64())
    table = pq.read_table(path, columns=["row", *columns], filters=pc.field("row").isin(wanted))
    return table.take(pc.index_in(wanted, table["row"])).drop_columns("row")
