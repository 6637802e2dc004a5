"""How pages reach the results folder."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar

from flask import current_app

Loaded = TypeVar("Loaded")


class ServedResults:
    """A results folder, and whatever has been loaded from it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self._loaded: dict[Callable[[Path], Any], tuple[int | None, Any]] = {}
        self._lock = Lock()

    @contextmanager
    def using(self, load: Callable[[Path], Loaded], needs: str) -> Iterator[Loaded]:
        """Lend `load(folder)` to one request at a time. It loads anew once a run has replaced `needs`."""
        with self._lock:
            file = self.folder / needs
            written = file.stat().st_mtime_ns if file.exists() else None
            if load not in self._loaded or self._loaded[load][0] != written:
                self._loaded[load] = written, load(self.folder)
            yield self._loaded[load][1]


def served_results() -> ServedResults:
    results: ServedResults = current_app.extensions["veg2vec"]
    return results
