"""The words of a database's food descriptions."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Self

import pandas as pd
import pyarrow.parquet as pq

from veg2vec.meals.defaults import IMPLIED, NEEDED
from veg2vec.meals.english import FAMILIAR_FOODS, QUALIFIERS, is_content, is_everyday, word_set
from veg2vec.meals.files import FOODS
from veg2vec.meals.words import split_words

# USDA files foods under headings that nobody says: "Fish, salmon", "Beverages, tea".
HEADINGS = frozenset(
    heading.replace("_", " ")
    for heading in word_set(
        """
        beverage alcoholic_beverage carbonated_beverage nut seed spice fish crustacean mollusk snack candy
        fast_food restaurant game_meat melon leavening_agent dessert frozen_novelty sweetener
        cereal_ready_to_eat formulated_bar chinese italian latino mexican family_style school_lunch
        """
    )
)
_ASIDE = re.compile(r"\(([^()]*)\)")
# Most parts, such as " raw", recur in many descriptions.
_split_part = lru_cache(maxsize=1 << 16)(split_words)
_BRAND = re.compile(r"\b(?!NFS|USDA)(?:Mc)?[A-Z]{3,}\b")
_BRAND_PAIR = re.compile(r"(?<=, )[A-Z]{3,} [A-Z]{3,}(?=,| [A-Z]?[a-z]|$)")


@dataclass(frozen=True)
class Description:
    """A description cut at its commas: what the food is, then ever finer qualifications."""

    headings: list[list[str]]
    parts: list[list[str]]
    asides: list[list[str]]
    is_branded: bool

    @classmethod
    def parse(cls, description: str, common_name: str = "") -> "Description":
        """Bracketed text and the common name become asides."""
        parts = _cut(_ASIDE.sub(" ", description))
        first = 0
        while first < len(parts) - 1 and " ".join(parts[first]) in HEADINGS:
            first += 1
        asides = _cut(",".join([*_ASIDE.findall(description), common_name]))
        return cls(
            parts[:first],
            parts[first:] or asides or [[]],
            asides,
            bool(_BRAND.search(description)) and not description.isupper(),
        )

    @cached_property
    def words(self) -> list[str]:
        """Every word, in order."""
        return [word for part in (*self.headings, *self.parts, *self.asides) for word in part]

    @property
    def leading_words(self) -> list[str]:
        """The words of the headings and of the first part."""
        return [word for part in (*self.headings, self.parts[0]) for word in part]


def _cut(text: str) -> list[list[str]]:
    return [words for part in text.replace(";", ",").split(",") if (words := _split_part(part))]


class Catalogue:
    """Which words describe which foods."""

    def __init__(self, foods: pd.DataFrame) -> None:
        self.foods = foods
        self.descriptions = [
            Description.parse(*names)
            for names in zip(foods["description"].tolist(), foods["common_name"].tolist(), strict=True)
        ]
        foods_with: defaultdict[str, set[int]] = defaultdict(set)
        for food, description in enumerate(self.descriptions):
            for word in description.words:
                foods_with[word].add(food)
        self.foods_with = dict(foods_with)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(pq.ParquetFile(folder / FOODS).read().to_pandas())

    @property
    def fingerprint(self) -> int:
        """Changes with the foods or their order, on which a model's row numbers depend."""
        return zlib.crc32("\n".join(self.foods["description"].tolist()).encode())

    @cached_property
    def rules(self) -> dict[tuple[str, ...], list[str]]:
        """The coding rules that apply. A survey database's own entry, such as "Milk, NFS", takes a rule's place."""
        unspecified = {tuple(d.parts[0]) for d in self.descriptions if d.parts[1:] == [["nfs"]]}
        # A sandwich's fillings are coded beside it, so it still stands for its bread.
        unspecified.discard(("sandwich",))
        return {
            name: [name[-1], *name[:-1], "nfs"] if name in unspecified else implied
            for name, implied in IMPLIED.items()
            if name in unspecified or self.foods_with_all(NEEDED[name])
        }

    @cached_property
    def names(self) -> frozenset[str]:
        """Words that can name a food alone, unlike the "home" and "table" of many descriptions."""
        special = {
            word
            for word in self.foods_with
            if word in FAMILIAR_FOODS or not (is_everyday(word) or (len(word) < 3 and word.isalpha()))
        }
        whole = {d.parts[0][0] for d in self.descriptions if len(d.parts[0]) == 1 and not d.is_branded}
        ruled = {name[0] for name in self.rules if len(name) == 1}
        return (
            frozenset(word for word in special | whole | ruled if word[0].isalpha() and is_content(word)) - QUALIFIERS
        )

    @cached_property
    def heads(self) -> frozenset[str]:
        """The names that descriptions lead with, such as soup and rice."""
        return self.names.intersection(
            part[-1]
            for description in self.descriptions
            for part in (*description.headings[:1], description.parts[0])
            if part and not description.is_branded
        )

    @cached_property
    def brands(self) -> frozenset[str]:
        """The words that descriptions write in capitals."""
        capitals = _BRAND.findall(",".join(self.foods["description"].tolist()))
        return frozenset(split_words(" ".join(set(capitals)))) - QUALIFIERS

    @cached_property
    def compounds(self) -> frozenset[str]:
        """Two-word names with the space left out: "peanutbutter", "trailmix", "redbull"."""
        named = (run for run in self.phrases if len(run) == 2 and run[1] in self.heads)
        brands = (split_words(brand) for brand in _BRAND_PAIR.findall(",".join(self.foods["description"])))
        leads = (part[-2:] for d in self.descriptions for part in d.parts[d.is_branded :][:1])
        endings = (run for run in leads if len(run) == 2 and all(map(is_content, run)) and run[0] not in QUALIFIERS)
        return frozenset("".join(run) for run in (*named, *brands, *endings))

    @cached_property
    def phrases(self) -> frozenset[tuple[str, ...]]:
        """Every run of two or three words within a part of a description."""
        return frozenset(
            tuple(part[start : start + length])
            for description in self.descriptions
            for part in (*description.parts, *description.asides)
            for length in (2, 3)
            for start in range(len(part) - length + 1)
        )

    def foods_with_all(self, words: Iterable[str]) -> set[int]:
        """None for no words."""
        having = [self.foods_with.get(word, set()) for word in words]
        return set.intersection(*having) if having else set()

    def share_a_food(self, first: str, second: str) -> bool:
        """Whether some description has both words."""
        if first not in self.foods_with or second not in self.foods_with:
            return False
        return not self.foods_with[first].isdisjoint(self.foods_with[second])

    def names_food(self, words: Sequence[str]) -> bool:
        """Whether the words have a name among them, whole or split in two as in "hot dog"."""
        forms = [*words, *map("".join, pairwise(words))]
        return not (self.names.isdisjoint(forms) and self.compounds.isdisjoint(forms))
