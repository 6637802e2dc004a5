"""The way in for the command, the local page and Python. It imports without the neural extra."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote_plus

import pandas as pd

from veg2vec.errors import InputError
from veg2vec.lexicon.model import Lexicon
from veg2vec.mentions.effects import evidence_for
from veg2vec.neural.extra import INSTALL_HINT, is_available
from veg2vec.recipes import files

if TYPE_CHECKING:
    from veg2vec.recipes.finder import DishFinder
    from veg2vec.recipes.queries import Term

PUBMED_SEARCH = "https://pubmed.ncbi.nlm.nih.gov/?term="
_FOOD_COLUMNS = ["food", "ranks", "species", "family", "group", "evidence", "pubmed"]


class Dishes:
    """Keep one for many queries, since the first loads the model."""

    def __init__(self, results: Path) -> None:
        if not is_available():
            raise InputError(f"to find dishes, {INSTALL_HINT}")
        for name in (files.MODEL, files.FOODS):
            if not (results / name).exists():
                raise InputError(f"there is no {results / name}; set recipes.data and run the recipes target")
        self._results = results

    def find(
        self, query: "Term", top: int = 10, plus: Sequence["Term"] = (), minus: Sequence["Term"] = ()
    ) -> pd.DataFrame:
        """Recipes for a photo, or photos for a text. A string that looks like a file name is a photo."""
        from veg2vec.recipes.queries import signed_terms

        return self.search(signed_terms(query, plus, minus), top).drop(columns="thumbnail")

    def search(self, terms: Sequence[tuple[int, "Term"]], top: int) -> pd.DataFrame:
        """For signed terms, whose strings are never read as files. Each row has its `thumbnail`."""
        from veg2vec.recipes.queries import checked_terms

        if top < 1:
            raise InputError(f"top must be at least 1, not {top}")
        # Before the model loads, so that a bad photo is refused at once.
        checked = checked_terms(terms)
        return self._finder.find(checked, top)

    def foods(self, found: pd.DataFrame) -> pd.DataFrame:
        """These recipes' plant foods, the most frequent first, with lexicon entries and literature."""
        ranks: dict[str, list[int]] = {}
        for rank, foods in zip(found["rank"], found["foods"], strict=True):
            for food in foods:
                ranks.setdefault(food, []).append(rank)
        names = sorted(ranks, key=lambda food: -len(ranks[food]))
        evidence = evidence_for(set(names), self._results)
        rows = [
            (
                food,
                ranks[food],
                evidence.get(food, []),
                PUBMED_SEARCH + quote_plus(f'"{food}"[tiab] AND diet'),
            )
            for food in names
        ]
        table = pd.DataFrame(rows, columns=["food", "ranks", "evidence", "pubmed"])
        return table.join(self._concepts, on="food")[_FOOD_COLUMNS]

    @cached_property
    def _finder(self) -> "DishFinder":
        from veg2vec.recipes.finder import DishFinder

        return DishFinder(self._results)

    @cached_property
    def _concepts(self) -> pd.DataFrame:
        return Lexicon.load(self._results / "lexicon").of_kind("food").set_index("concept")
