"""veg2vec shows what the literature on plant foods and health implies."""

from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from veg2vec.workflow.numba_cache import place_numba_cache

if TYPE_CHECKING:
    from veg2vec.api.results import Results

place_numba_cache()


def load(results: str | PathLike[str] = "results") -> "Results":
    """Open a results folder for queries."""
    # Imported on demand, because every job and every command passes through this module.
    loaded: Results = import_module("veg2vec.api.results").Results(results)
    return loaded


def snakefile() -> Path:
    """The workflow's Snakefile, in the installed package or in the clone, for a `module` statement."""
    package = Path(__file__).parent
    in_wheel = package / "_workflow/Snakefile"
    return in_wheel if in_wheel.exists() else package.parents[1] / "Snakefile"
