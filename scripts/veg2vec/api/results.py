"""The object that `veg2vec.load` returns."""

from collections.abc import Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from veg2vec.api.neighbours import analogy_answers, similar_words
from veg2vec.errors import InputError
from veg2vec.evaluate.selected import SelectedModel
from veg2vec.workflow.format import check_format

if TYPE_CHECKING:
    from veg2vec.discovery.explanation import Explainer
    from veg2vec.items.similar import Items
    from veg2vec.meals.coder import MealCoder
    from veg2vec.recipes.dishes import Dishes
    from veg2vec.recipes.queries import Term
    from veg2vec.search.searcher import Searcher


class Results:
    """Each query imports and loads what it needs on first use, and returns a DataFrame."""

    def __init__(self, folder: str | PathLike[str]) -> None:
        self.folder = Path(folder).expanduser().resolve()
        if not self.folder.is_dir():
            raise InputError(f"There is no results folder at {self.folder}; run the workflow first.")
        check_format(self.folder)

    @cached_property
    def model(self) -> SelectedModel:
        return SelectedModel(self.folder)

    def table(self, name: str) -> pd.DataFrame:
        """Any output table, such as `discovery/hypotheses`."""
        path = self.folder / f"{name.removesuffix('.parquet')}.parquet"
        if not path.exists():
            raise InputError(f"{self.folder} has no table {name!r}; results/README.md lists the tables.")
        return pd.read_parquet(path)

    def similar(self, term: str, top: int = 10, kind: str | None = None, min_count: int | None = None) -> pd.DataFrame:
        """The nearest words. `kind` is food, species, compound or effect.

        Rare words other than the lexicon's names are left out, unless `min_count` sets another limit.
        """
        return similar_words(self.model, term, top, kind, min_count)

    def analogy(
        self, a: str, b: str, c: str, top: int = 10, kind: str | None = None, min_count: int | None = None
    ) -> pd.DataFrame:
        """`a` is to `b` as `c` is to what?"""
        return analogy_answers(self.model, a, b, c, top, kind, min_count)

    def similar_items(self, name: str, top: int = 10, least: bool = False) -> pd.DataFrame:
        """The items most like the named one, or `least` like it."""
        return self._items.similar(name, top, least)

    def explain(self, one: str, other: str, top: int = 10) -> pd.DataFrame:
        """One row on what links two concepts. Its evidence, bridges and ranks are lists of records."""
        return self._explainer.explain(one, other, top).to_frame()

    def ask(self, question: str, top: int = 10, method: str = "hybrid", **filters: Any) -> pd.DataFrame:
        """The best sentence of each of the best abstracts.

        The filters are `since`, `until`, `food`, `design` and `retracted`. `attrs["notes"]` says what was left out.
        """
        return self._searcher.ask(question, top, method, **filters)

    def meal(self, text: str, top: int = 5, *, as_eaten: bool = True) -> pd.DataFrame:
        """The foods of a meal, with their grams, nutrients and alternatives."""
        from veg2vec.meals.coder import matched

        return matched(self._meal_coder.code([text], top, as_eaten=as_eaten))

    def diary(self, path: str | PathLike[str], top: int = 5, *, as_eaten: bool = True) -> pd.DataFrame:
        """The foods of every entry in a diary file."""
        from veg2vec.meals.diary import code_diary, read_diary

        return code_diary(read_diary(Path(path)), self._meal_coder, top, as_eaten=as_eaten)

    def dish(
        self, query: "Term", top: int = 10, plus: Sequence["Term"] = (), minus: Sequence["Term"] = ()
    ) -> pd.DataFrame:
        """Recipes for a photo, or photos for a text, with their plant foods."""
        return self._dishes.find(query, top, plus, minus)

    @cached_property
    def _items(self) -> "Items":
        from veg2vec.items.similar import Items

        return Items(self.folder)

    @cached_property
    def _explainer(self) -> "Explainer":
        from veg2vec.discovery.explanation import Explainer

        return Explainer(self.folder)

    @cached_property
    def _searcher(self) -> "Searcher":
        from veg2vec.search.searcher import Searcher

        return Searcher(self.folder)

    @cached_property
    def _meal_coder(self) -> "MealCoder":
        from veg2vec.meals.coder import MealCoder

        return MealCoder.load(self.folder)

    @cached_property
    def _dishes(self) -> "Dishes":
        from veg2vec.recipes.dishes import Dishes

        return Dishes(self.folder)
