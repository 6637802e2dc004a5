"""Meals in words go in; foods with their grams, nutrients and evidence come out."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any, Self

import pandas as pd

from veg2vec.errors import InputError
from veg2vec.meals import files, methods
from veg2vec.meals.amounts import read_amounts
from veg2vec.meals.catalogue import Catalogue
from veg2vec.meals.finder import Finder, Found
from veg2vec.meals.portions import Scales
from veg2vec.meals.questions import Questioner
from veg2vec.meals.spans import Method
from veg2vec.meals.words import MAX_MEAL_CHARACTERS, Word, locate_words
from veg2vec.mentions.effects import evidence_for
from veg2vec.neural.extra import is_available
from veg2vec.usda.database import ACID_LOAD, NUTRIENTS, FoodDatabase

METHODS = ("reranker", "cnn", "word-matching")
AMOUNTS = [*NUTRIENTS, ACID_LOAD]
_COLUMNS = {
    "meal": "int64",
    "start": "int64",
    "text": "str",
    "food_id": "str",
    "description": "str",
    "confidence": "float64",
    "grams": "float64",
    "portion": "str",
    "assumed": "boolean",
    "question": "str",
    "alternatives": "object",
    "row": "int64",
}


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Coding keeps a million small objects, and searching them for cycles would take a sixth of its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class MealCoder:
    """Loads once, then codes any number of meals."""

    def __init__(
        self, method: Method, catalogue: Catalogue, portions: pd.DataFrame, results: Path | None = None
    ) -> None:
        self.method = method.name
        self._foods, self._results = catalogue.foods, results
        self._ids, self._descriptions = (self._foods[name].tolist() for name in ("food_id", "description"))
        self._finder = cache(partial(Finder, method, catalogue))
        self._scales, self._questioner = Scales(portions, catalogue), Questioner(catalogue)
        links = results / files.FOLDER / files.CONCEPTS if results else None
        concepts = pd.read_parquet(links) if links and links.exists() else pd.DataFrame(columns=["food_id", "concept"])
        self._concepts = concepts.set_index("food_id")["concept"]
        self._evidence: dict[str, list[dict[str, object]]] = {}

    @classmethod
    @_collector_paused()
    def load(cls, results: Path, method: str = "reranker") -> Self:
        """Word matching stands in for a method that is untrained or needs the neural extra; see `.method`."""
        folder = results / files.FOLDER
        if method not in METHODS:
            raise InputError(f"there is no method '{method}'; choose from {', '.join(METHODS)}")
        if not (folder / files.FOODS).exists():
            raise InputError(f"{results} has no food database: set meals.usda and run the meals target, or give --usda")
        catalogue, weights = Catalogue.load(folder), folder / files.PUBLISHED / files.CNN
        if method == "reranker" and (folder / files.RERANKER / files.RANKER).exists():
            chosen = methods.reranker(folder / files.RERANKER, catalogue)
        elif method == "cnn" and weights.exists() and is_available():
            chosen = methods.cnn(weights, catalogue)
        else:
            chosen = methods.word_matching(catalogue)
        return cls(chosen, catalogue, pd.read_parquet(folder / files.PORTIONS), results)

    @classmethod
    def untrained(cls, database: FoodDatabase) -> Self:
        catalogue = Catalogue(database.foods)
        return cls(methods.word_matching(catalogue), catalogue, database.portions)

    @_collector_paused()
    def code(self, meals: Sequence[str], top: int = 5, *, as_eaten: bool = True) -> pd.DataFrame:
        """A row for each food, with `top` - 1 alternatives. `meal` is the position in `meals`.

        Words that look like a food that the database lacks get a row with no `food_id`.
        """
        if top < 1:
            raise InputError(f"top must be at least 1, not {top}")
        if any(len(meal) > MAX_MEAL_CHARACTERS for meal in meals):
            raise InputError(f"a meal is longer than {MAX_MEAL_CHARACTERS:,} characters; give a diary as a file")
        # Diaries repeat their entries.
        located = {meal: locate_words(meal) for meal in dict.fromkeys(meals)}
        found = self._finder(as_eaten=as_eaten).find([[word.form for word in words] for words in located.values()])
        coded = {
            meal: list(self._rows(meal, located[meal], own, top)) for meal, own in zip(located, found, strict=True)
        }
        rows = [(number, *row) for number, meal in enumerate(meals) for row in coded[meal]]
        table = pd.DataFrame(rows, columns=list(_COLUMNS)).astype(_COLUMNS)
        table = table.sort_values(["meal", "start"], ignore_index=True)
        per_100_g = self._foods[AMOUNTS].to_numpy()[table.pop("row")]
        table[AMOUNTS] = per_100_g * table[["grams"]].to_numpy() / 100
        table["concept"] = table["food_id"].map(self._concepts).astype("str")
        return table.assign(evidence=self._evidence_for(table["concept"]), method=self.method)

    def _rows(self, meal: str, words: list[Word], found: Found, top: int) -> Iterator[tuple[Any, ...]]:
        def place(start: int, end: int) -> tuple[int, str]:
            text = meal[words[start].start : words[end - 1].end]
            return words[start].start, text + ")" * ("(" in text and meal.startswith(")", words[end - 1].end))

        extents = sorted([*(span[:2] for span in found.spans), *found.unmatched])
        amounts = dict(zip(extents, read_amounts(found.words, extents), strict=True))
        for span in found.spans:
            start, text = place(span.start, span.end)
            foods, confidences = span.foods[:top].tolist(), span.confidences[:top].astype(float).round(4).tolist()
            best, *others = (
                {"food_id": self._ids[food], "description": self._descriptions[food], "confidence": confidence}
                for food, confidence in zip(foods, confidences, strict=True)
            )
            said = found.words[span.start : span.end]
            is_plural = text[-1] in "sS" and not said[-1].endswith("s")
            weight = self._scales.weigh(foods[0], amounts[span[:2]], said, is_plural=is_plural)
            yield start, text, *best.values(), *weight, self._questioner.ask(text, said, span), others, foods[0]
        for extent in found.unmatched:
            start, text = place(*extent)
            yield start, text, *[None] * 6, f'The database has no "{text}". What is it like?', [], 0

    def _evidence_for(self, concepts: "pd.Series[str]") -> "pd.Series[Any]":
        new = set(concepts.dropna()) - self._evidence.keys()
        if new and self._results:
            self._evidence |= {concept: [] for concept in new} | evidence_for(new, self._results)
        return pd.Series([self._evidence.get(concept, []) for concept in concepts], dtype=object)


def matched(coded: pd.DataFrame) -> pd.DataFrame:
    """One meal's rows that have a food. `attrs["unmatched"]` lists the names that have none."""
    has_food = coded["food_id"].notna()
    foods = coded[has_food].drop(columns="meal").reset_index(drop=True)
    foods.attrs["unmatched"] = coded.loc[~has_food, "text"].tolist()
    return foods
