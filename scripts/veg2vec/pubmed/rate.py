"""One budget of requests for every thread and process that shares the working directory."""

import threading
import time
from pathlib import Path

from filelock import FileLock

LONGEST_PAUSE = 900.0
# Requests that leave evenly can still arrive bunched, so each interval is a little longer than it must be.
_MARGIN = 1.12


class RateBudget:
    """A locked file holds the earliest time at which the next request may leave."""

    def __init__(self, folder: Path, per_second: float) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._file = folder / "next-request"
        self._lock = FileLock(folder / "next-request.lock", poll_interval=0.005)
        self._queue = threading.Lock()
        self._interval = _MARGIN / per_second

    def wait(self, stop: threading.Event) -> None:
        """Return when a request may leave, or as soon as `stop` is set."""
        with self._queue:
            while not stop.is_set():
                with self._lock:
                    if (remaining := self._remaining()) <= 0:
                        self._hold(self._interval)
                        return
                stop.wait(remaining)

    def pause(self, seconds: float) -> None:
        """Let nobody send for this long."""
        with self._lock:
            self._hold(max(seconds, self._remaining()))

    def _hold(self, seconds: float) -> None:
        # Written in place, since a process killed after truncating the file would wipe out the wait.
        with self._file.open("r+" if self._file.exists() else "w") as file:
            file.write(f"{time.time() + seconds:.6f}")

    def _remaining(self) -> float:
        try:
            remaining = float(self._file.read_text()) - time.time()
        except (FileNotFoundError, ValueError):
            return 0
        return remaining if remaining <= LONGEST_PAUSE else 0  # Beyond that, a clock was wrong.
