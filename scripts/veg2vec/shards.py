"""One job's share of the abstracts, for work that needs no other abstract."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from veg2vec.progress import progress


@dataclass(frozen=True)
class Shard:
    """Shards 1 to `count`, end to end, are the table. In a small table some are empty."""

    table: Path
    number: int = 1
    count: int = 1

    @classmethod
    def named(cls, table: Path, name: str) -> Self:
        """`name` is such as `2-of-8`."""
        return cls(table, *map(int, name.split("-of-")))

    def batches(self, columns: Sequence[str], size: int, description: str) -> Iterator[pa.RecordBatch]:
        with pq.ParquetFile(self.table, pre_buffer=False) as file:
            groups = np.array_split(range(file.num_row_groups), self.count)[self.number - 1].tolist()
            if rows := sum(file.metadata.row_group(group).num_rows for group in groups):
                yield from progress(file.iter_batches(size, groups, list(columns)), description, -(-rows // size))
