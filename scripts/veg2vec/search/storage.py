"""Arrays in a folder. They are mapped into memory and not read, so a query starts at once."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.lib import format as npy
from numpy.typing import NDArray
from scipy.sparse import csr_array, get_index_dtype

from veg2vec.arrays import Int64s
from veg2vec.npy import save_array
from veg2vec.text.tokenized import offsets_of

_SPARSE_PARTS = ("data", "indices", "indptr", "shape")


class ArrayFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def save(self, **arrays: NDArray[Any] | csr_array | pa.Table) -> None:
        for name, array in arrays.items():
            if isinstance(array, pa.Table):
                self.save_tables(name, iter([array]))
            elif isinstance(array, csr_array):
                self.save(**{f"{name}.{part}": np.asarray(getattr(array, part)) for part in _SPARSE_PARTS})
            else:
                save_array(self._new(f"{name}.npy"), array)

    def save_tables(self, name: str, tables: Iterator[pa.Table]) -> None:
        first = next(tables)
        with pa.ipc.new_file(str(self._new(f"{name}.arrow")), first.schema) as file:
            for table in chain([first], tables):
                file.write_table(table)

    def save_rows(self, name: str, batches: Iterable[NDArray[Any]]) -> None:
        with self.appending(name) as append:
            for batch in batches:
                append(batch)

    def save_stacked(self, name: str, batches: Iterable[csr_array], shape: tuple[int, int], entries: int) -> None:
        """The matrix whose rows are those of the batches."""
        index_type, lengths = get_index_dtype(maxval=max(*shape, entries)), []
        with self.appending(f"{name}.data") as append_data, self.appending(f"{name}.indices") as append_indices:
            for batch in batches:
                append_data(batch.data)
                append_indices(batch.indices.astype(index_type, copy=False))
                lengths.append(np.diff(batch.indptr))
        indptr = offsets_of(np.concatenate(lengths)).astype(index_type)
        self.save(**{f"{name}.indptr": indptr, f"{name}.shape": np.array(shape)})

    def save_transposed(self, name: str, batches: Iterable[csr_array], rows: int, column_entries: Int64s) -> None:
        """The transpose of the matrix whose rows are those of the batches, filled in on disk."""
        indptr = offsets_of(column_entries)
        index_type = get_index_dtype(maxval=max(rows, len(indptr), indptr[-1]))
        data = self._mapped(f"{name}.data", np.float32, int(indptr[-1]))
        indices = self._mapped(f"{name}.indices", index_type, int(indptr[-1]))
        free, first_row = indptr[:-1].copy(), 0
        for batch in batches:
            columns = batch.tocsc()
            lengths = np.diff(columns.indptr)
            places = np.repeat(free - columns.indptr[:-1], lengths) + np.arange(columns.nnz)
            data[places], indices[places] = columns.data, columns.indices + first_row
            free += lengths
            first_row += batch.shape[0]
        self.save(**{f"{name}.indptr": indptr.astype(index_type), f"{name}.shape": np.array([len(free), rows])})

    @contextmanager
    def appending(self, name: str) -> Iterator[Callable[[NDArray[Any]], None]]:
        """A function that adds rows to an array. NumPy leaves room in the header for their number to grow."""
        rows = 0

        def append(batch: NDArray[Any]) -> None:
            nonlocal rows
            rows += len(batch)
            header = {"descr": batch.dtype.str, "fortran_order": False, "shape": (rows, *batch.shape[1:])}
            file.seek(0)
            npy.write_array_header_1_0(file, header)
            file.seek(0, os.SEEK_END)
            file.write(np.ascontiguousarray(batch).data)

        with self._new(f"{name}.npy").open("wb") as file:
            yield append

    def dense(self, name: str) -> NDArray[Any]:
        return np.asarray(np.load(self.path / f"{name}.npy", mmap_mode="r"))

    def sparse(self, name: str) -> csr_array:
        *parts, shape = (self.dense(f"{name}.{part}") for part in _SPARSE_PARTS)
        return csr_array(tuple(parts), shape=tuple(shape))

    def table(self, name: str) -> pa.Table:
        return pa.ipc.open_file(pa.memory_map(str(self.path / f"{name}.arrow"))).read_all()

    def _new(self, file_name: str) -> Path:
        self.path.mkdir(exist_ok=True)
        return self.path / file_name

    def _mapped(self, name: str, dtype: type, size: int) -> NDArray[Any]:
        # Written out first: on a full disk that raises an error, where writing to a mapped hole kills the process.
        save_array(self._new(f"{name}.npy"), np.zeros(size, dtype))
        return np.asarray(np.load(self.path / f"{name}.npy", mmap_mode="r+"))


class Spool:
    """The batches of a sparse matrix's rows, kept on disk for several passes."""

    def __init__(self, path: Path) -> None:
        self._folder = ArrayFolder(path)
        self._batches = 0
        self.shape = (0, 0)
        self.entries = 0

    def append(self, batch: csr_array) -> None:
        self._folder.save(**{str(self._batches): batch})
        self._batches += 1
        self.shape = (self.shape[0] + batch.shape[0], batch.shape[1])
        self.entries += batch.nnz

    def __iter__(self) -> Iterator[csr_array]:
        # Copies, because SciPy tidies a matrix in place and the mapped files are read-only.
        return (self._folder.sparse(str(number)).copy() for number in range(self._batches))
