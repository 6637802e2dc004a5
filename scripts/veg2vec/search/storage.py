"""Arrays in a folder. They are mapped into memory and not read, so a query starts at once."""

from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy.sparse import csr_array

_SPARSE_PARTS = ("data", "indices", "indptr", "shape")


class ArrayFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def save(self, **arrays: NDArray[Any] | csr_array | pa.Table) -> None:
        self.path.mkdir(exist_ok=True)
        for name, array in arrays.items():
            if isinstance(array, pa.Table):
                with pa.ipc.new_file(str(self.path / f"{name}.arrow"), array.schema) as file:
                    file.write_table(array)
            elif isinstance(array, csr_array):
                self.save(**{f"{name}.{part}": np.asarray(getattr(array, part)) for part in _SPARSE_PARTS})
            else:
                np.save(self.path / f"{name}.npy", array)

    def dense(self, name: str) -> NDArray[Any]:
        return np.asarray(np.load(self.path / f"{name}.npy", mmap_mode="r"))

    def sparse(self, name: str) -> csr_array:
        *parts, shape = (self.dense(f"{name}.{part}") for part in _SPARSE_PARTS)
        return csr_array(tuple(parts), shape=tuple(shape))

    def table(self, name: str) -> pa.Table:
        return pa.ipc.open_file(pa.memory_map(str(self.path / f"{name}.arrow"))).read_all()
