"""Progress of long steps, readable both in a terminal and in a cluster's log."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")


def progress(items: Iterable[Item], description: str, total: int | None = None) -> Iterator[Item]:
    """Yield the items, with a bar once the loop has run for a few seconds."""
    interval = 1 if sys.stderr.isatty() else 30
    yield from tqdm(items, desc=description, total=total, delay=3, mininterval=interval, leave=False)
