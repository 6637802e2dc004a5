"""Keeps compiled kernels outside the install, and apart for each machine."""

import os
import platform
import sys
import zlib
from pathlib import Path

# Numba notices an edit only to a kernel's own file, and kernels inline this one.
_INLINED = Path(__file__).parents[1] / "models/simd.py"
_OURS = "veg2vec/numba"


def place_numba_cache() -> None:
    """Numba numbers its files without a lock, so on shared storage one processor could load another's code.

    A folder that the user chose stands. One of ours, which a job inherits from the submit host, does not.
    """
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    if chosen and _OURS not in chosen:
        return
    caches = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"))  # noqa: PTH111 (never raises)
    folder = caches / _OURS / platform.node() / f"{zlib.crc32(_INLINED.read_bytes()):08x}"
    os.environ["NUMBA_CACHE_DIR"] = str(folder)
    if config := sys.modules.get("numba.core.config"):
        config.reload_config()
