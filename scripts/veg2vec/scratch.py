"""Arrays that may be too long for memory."""

import weakref
from collections.abc import Iterable
from tempfile import TemporaryFile, gettempdir
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

MOST_IN_MEMORY = 2**26
"""How many tokens, or other items of one array, a job holds at a time. That is about 250,000 abstracts."""


class ScratchArray:
    """A growing array in a temporary file without a name, so that not even a killed job leaves it behind."""

    def __init__(self, dtype: DTypeLike) -> None:
        self._dtype, self._size = np.dtype(dtype), 0
        self._file = TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.raw.close)

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, span: slice) -> NDArray[Any]:
        start, stop, _ = span.indices(self._size)
        part = np.empty(stop - start, self._dtype)
        self._file.seek(start * self._dtype.itemsize)
        self._file.readinto(part.data)
        return part

    def append(self, part: NDArray[Any]) -> None:
        try:
            self._file.seek(self._size * self._dtype.itemsize)
            self._file.write(np.ascontiguousarray(part, self._dtype).data)
            self._file.flush()
        except OSError as error:
            raise OSError(error.errno, f"{error.strerror} in {gettempdir()}; set TMPDIR to a larger disk") from error
        self._size += len(part)


def gather(parts: Iterable[NDArray[Any]], dtype: DTypeLike) -> NDArray[Any] | ScratchArray:
    """The parts end to end: in memory if they fit, and otherwise on disk."""
    remaining, held, size = iter(parts), [np.zeros(0, dtype)], 0
    for part in remaining:
        held.append(part)
        size += len(part)
        if size > MOST_IN_MEMORY:
            break
    else:
        return np.concatenate(held)
    spilled = ScratchArray(dtype)
    while held:
        spilled.append(held.pop(0))
    for part in remaining:
        spilled.append(part)
    return spilled


def piece_count(size: int) -> int:
    """Into how many pieces to cut this many items, for each piece to fit in memory."""
    return max(1, -(-size // MOST_IN_MEMORY))
