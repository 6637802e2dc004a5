"""Locks that the operating system releases when their holder dies, however it dies."""

import fcntl
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def clear_dead_locks(state: Path) -> None:
    """Remove the locks that a killed run left in Snakemake's `state` folder, and mark this run as alive.

    Each run shares one file lock until it ends, so a run that can have it alone knows that no other is alive.
    Where the file system has no locks that cannot be known, and Snakemake's are left as they are.
    """
    with suppress(OSError):
        state.mkdir(exist_ok=True)
        alive = os.open(state / "alive", os.O_RDWR | os.O_CREAT, 0o666)
        with suppress(BlockingIOError, PermissionError):
            fcntl.lockf(alive, fcntl.LOCK_EX | fcntl.LOCK_NB)
            shutil.rmtree(state / "locks", ignore_errors=True)
        fcntl.lockf(alive, fcntl.LOCK_SH)


@contextmanager
def alone(lock: Path) -> Iterator[None]:
    """Wait for any other process that holds `lock`, where the file system has locks."""
    with lock.open("a") as file:
        with suppress(OSError):
            fcntl.lockf(file, fcntl.LOCK_EX)
        yield
