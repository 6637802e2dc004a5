"""The wording of chosen sentences, read from the corpus."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from veg2vec.arrays import Int64s
from veg2vec.text.sentences import sentence_texts
from veg2vec.text.tokenized import offsets_of

GAP = " […] "
_COLUMNS = ["title", "abstract"]


class Quoter:
    """Decodes only the row groups that hold the wanted abstracts."""

    def __init__(self, abstracts: Path) -> None:
        self._file = pa.OSFile(str(abstracts))
        self._metadata = pq.read_metadata(self._file)
        groups = map(self._metadata.row_group, range(self._metadata.num_row_groups))
        self._starts = offsets_of(np.array([group.num_rows for group in groups]))

    def quote(self, rows: Int64s, first: Int64s, last: Int64s) -> tuple[list[str], list[str]]:
        """For each row, its title, and its sentences number `first` and `last`."""
        distinct, positions = np.unique(rows, return_inverse=True)
        if not len(distinct):
            return [], []
        groups = np.searchsorted(self._starts, distinct, side="right") - 1
        with ThreadPoolExecutor(pa.cpu_count()) as pool:
            read = pa.concat_tables(pool.map(self._read, np.split(distinct, np.flatnonzero(np.diff(groups)) + 1)))
        sentences = sentence_texts(read["abstract"], read["title"])
        quotes = [
            GAP.join(sentences[position][number] for number in sorted({start, end}))
            for position, start, end in zip(positions, first, last, strict=True)
        ]
        return read["title"].take(positions).to_pylist(), quotes

    def _read(self, rows: Int64s) -> pa.Table:
        """Rows of one group, which is decoded no further than the last of them. A reader serves one thread."""
        group = int(np.searchsorted(self._starts, rows[0], side="right")) - 1
        reader = pq.ParquetFile(self._file, metadata=self._metadata, pre_buffer=False)
        within = rows - self._starts[group]
        return pa.table(next(reader.iter_batches(within[-1] + 1, [group], _COLUMNS, use_threads=False)).take(within))
