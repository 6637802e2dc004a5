"""One recipe, as each reader hands it over."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

PARTITIONS = ("train", "val", "test")
PARTITION_SPELLINGS = {
    **dict.fromkeys(["train", "training"], "train"),
    **dict.fromkeys(["val", "valid", "validation", "dev"], "val"),
    **dict.fromkeys(["test", "testing"], "test"),
}


@dataclass(frozen=True)
class Recipe:
    id: str
    title: str
    ingredients: list[str]
    instructions: list[str]
    partition: str
    url: str
    photos: list[Path]


def assign_partition(title: str) -> str:
    """70% train, 15% val and 15% test. Going by the title keeps a recipe's copies on one side."""
    draw = int.from_bytes(hashlib.sha256(title.casefold().encode()).digest()[:4]) % 100
    return PARTITIONS[(draw >= 70) + (draw >= 85)]
