"""Meal logs: read from the user's tables once, then handed to training and scoring by split."""

import logging
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from veg2vec.config.meals import MealsConfig
from veg2vec.errors import InputError
from veg2vec.meals.catalogue import Catalogue
from veg2vec.meals.english import is_content
from veg2vec.meals.files import FOODS, LOGS
from veg2vec.meals.generation import MealWriter
from veg2vec.meals.spans import MAX_LOGGED_FOODS, LoggedMeal
from veg2vec.meals.words import MAX_MEAL_CHARACTERS, split_words
from veg2vec.tables.cells import refuse
from veg2vec.tables.reader import read_table
from veg2vec.usda.database import find_ids

logger = logging.getLogger(__name__)

SPLITS = ("train", "dev", "test")
_COLUMNS = {
    "meal": ["text", "meal description", "description", "entry"],
    "food_ids": ["ndb_nos", "ndb_no", "food_id", "food codes", "fdc_ids", "ids"],
}
_HELD_OUT_SHARE = 20


def read_logs(paths: Mapping[str, Path], inputs: Path, seed: int, output: Path) -> None:
    """A missing dev or test split is held out from `train`."""
    food_ids = pd.read_parquet(inputs / FOODS, columns=["food_id"])["food_id"]
    splits = {split: _read(path, food_ids) for split, path in paths.items()}
    for split in SPLITS[1:]:
        if split not in splits and "train" in splits:
            train = splits["train"]
            texts = train["meal"].drop_duplicates()
            held_out = train["meal"].isin(texts.sample(len(texts) // _HELD_OUT_SHARE, random_state=seed))
            splits[split], splits["train"] = train[held_out], train[~held_out]
    empty = pd.DataFrame(columns=["meal", "food_ids", "split"])
    tables = [table.assign(split=split) for split, table in splits.items()] or [empty]
    pd.concat(tables).to_parquet(output, index=False)


def _read(path: Path, food_ids: "pd.Series[str]") -> pd.DataFrame:
    table = read_table(path, _COLUMNS)
    too_long = table["meal"].str.len() > MAX_MEAL_CHARACTERS
    refuse(table["meal"], too_long, f"is longer than {MAX_MEAL_CHARACTERS:,} characters")
    typed = table["food_ids"].str.findall(r"[^\s,;|\[\]'\"]+").explode().dropna().astype("str")
    ids = find_ids(typed, food_ids)
    unknown = typed[ids.isna()].head(1)
    unknown.attrs = table.attrs
    refuse(unknown, unknown.notna(), "is not an id in the food database")
    foods = [list(dict.fromkeys(own)) for own in _by_line(ids, table.index)]
    usable = [
        0 < len(own) <= MAX_LOGGED_FOODS and any(map(is_content, split_words(meal)))
        for meal, own in zip(table["meal"], foods, strict=True)
    ]
    if not any(usable):
        raise InputError(f"{path} has no meal with both words and foods")
    if skipped := usable.count(False):
        logger.warning("%s: skipped %d meals with no words, no foods or over %d foods", path, skipped, MAX_LOGGED_FOODS)
    return pd.DataFrame({"meal": table["meal"].tolist(), "food_ids": foods})[usable]


def _by_line(ids: "pd.Series[str]", lines: "pd.Index[int]") -> list[list[str]]:
    parts = np.split(ids.to_numpy(), np.searchsorted(ids.index, lines[1:]))
    return [part.tolist() for part in parts[: len(lines)]]


def logged_meals(inputs: Path, split: str, catalogue: Catalogue) -> list[LoggedMeal]:
    """The user's meals of one split, of which there may be none."""
    table = pd.read_parquet(inputs / LOGS)
    table = table[table["split"] == split]
    rows = {food_id: row for row, food_id in enumerate(catalogue.foods["food_id"])}
    return [
        LoggedMeal(split_words(meal), [rows[food_id] for food_id in food_ids])
        for meal, food_ids in zip(table["meal"], table["food_ids"], strict=True)
    ]


def load_meals(inputs: Path, split: str, catalogue: Catalogue, config: MealsConfig) -> list[LoggedMeal]:
    """The logged meals, with generated ones to top up `train` or to stand in for an empty split."""
    logged = logged_meals(inputs, split, catalogue)
    if split == "train":
        wanted = config.generated_meals - len(logged)
    else:
        wanted = 0 if logged else config.generated_meals // _HELD_OUT_SHARE
    generated = MealWriter(catalogue, config.seed + SPLITS.index(split)).meals(wanted) if wanted > 0 else []
    return logged + [LoggedMeal(meal.words, list(dict.fromkeys(meal.foods))) for meal in generated if meal.foods]
