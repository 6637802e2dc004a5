"""Writes NumPy's array files."""

from pathlib import Path
from types import SimpleNamespace
from typing import Any

from numpy.lib.format import write_array
from numpy.typing import NDArray


def save_array(path: Path, array: NDArray[Any]) -> None:
    """As `np.save`, but a failed write always raises, with its cause."""
    with path.open("wb") as file:
        # Given the file itself, NumPy writes through a C buffer and never checks the last flush.
        write_array(SimpleNamespace(write=file.write), array, allow_pickle=False)
