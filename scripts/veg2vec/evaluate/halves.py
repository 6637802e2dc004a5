"""Splits test items in two: models are selected on one half, and the other is reported."""

import hashlib
from collections.abc import Iterable
from itertools import cycle

SELECTION, REPORT = "selection", "report"
BOTH = "both"
"""An analogy that takes a pair from each half, or a score over all questions."""


def shuffled(items: Iterable[str]) -> list[str]:
    """The distinct items, in an order that is arbitrary but the same in every run."""
    return sorted(set(items), key=lambda item: hashlib.sha256(item.encode()).digest())


def halves_of(items: Iterable[str]) -> dict[str, str]:
    return dict(zip(shuffled(items), cycle((SELECTION, REPORT)), strict=False))


def pair_key(first: str, second: str) -> str:
    """A pair is the same pair in either order."""
    return " ".join(sorted((first, second)))
