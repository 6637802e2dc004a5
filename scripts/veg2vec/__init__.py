"""veg2vec shows what the literature on plant foods and health implies."""

from importlib import import_module
from os import PathLike
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from veg2vec.api.results import Results


def load(results: str | PathLike[str] = "results") -> "Results":
    """Open a results folder for queries."""
    # Imported on demand, because every job and every command passes through this module.
    loaded: Results = import_module("veg2vec.api.results").Results(results)
    return loaded
