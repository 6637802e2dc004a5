"""A whole food diary, coded to one table."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from veg2vec.arrays import Float64s
from veg2vec.errors import InputError
from veg2vec.meals.coder import AMOUNTS, MealCoder
from veg2vec.meals.words import MAX_MEAL_CHARACTERS
from veg2vec.mentions.effects import describe_evidence
from veg2vec.tables.cells import as_numbers, refuse
from veg2vec.tables.files import read_lines
from veg2vec.tables.reader import read_table

MAX_ENTRIES = 200_000
# "Meal" comes last, because beside a column of foods it holds words such as "lunch".
_ENTRY = [
    "foods",
    "food",
    "food and drink",
    "food eaten",
    "food item",
    "meal description",
    "description",
    "text",
    "meal",
]
_AMOUNT = {
    "amount": ["quantity", "qty", "portion", "portion size", "serving size"],
    "unit": ["units"],
    "weight_g": ["grams", "amount (g)", "quantity (g)"],
}


def read_diary(path: Path, limit: int = MAX_ENTRIES) -> pd.DataFrame:
    """A table with its own columns kept, or a `.txt` file with one entry to a line. Indexed by line."""
    if path.suffix.lower() == ".txt":
        lines = {number: line.strip() for number, line in enumerate(read_lines(path), 1) if line.strip()}
        diary = pd.DataFrame({"entry": pd.Series(lines, dtype="str")}).rename_axis("line")
        diary.attrs = {"path": str(path)}
    else:
        diary = read_table(path, {"entry": _ENTRY}, _AMOUNT, others=True)
        diary = diary.drop(columns=[name for name in _AMOUNT if name not in diary.attrs["found"]])
    if not 0 < len(diary) <= limit:
        raise InputError(f"{path} has {len(diary):,} entries; a diary may have from 1 to {limit:,}")
    too_long = diary["entry"].str.len() > MAX_MEAL_CHARACTERS
    refuse(diary["entry"], too_long, f"is longer than {MAX_MEAL_CHARACTERS:,} characters")
    if "weight_g" in diary:
        grams = as_numbers(diary["weight_g"].str.replace(r"(?i) ?g$", "", regex=True))
        refuse(diary["weight_g"], grams < 0, "is negative")
        diary["weight_g"] = grams
    return diary


def code_diary(diary: pd.DataFrame, coder: MealCoder, top: int = 5, *, as_eaten: bool = True) -> pd.DataFrame:
    """The diary's columns beside each food. An entry without food keeps one row."""
    parts = diary.reindex(columns=["amount", "unit", "entry"], fill_value="")
    texts = [" ".join(filter(None, row)) for row in parts.itertuples(index=False)]
    coded = coder.code(texts, top, as_eaten=as_eaten).drop(columns="start").set_index("meal")
    if "weight_g" in diary:
        coded = _scaled_to(coded, diary["weight_g"].to_numpy()[coded.index])
    own = diary.rename(columns=lambda name: f"diary_{name}" if name in {*coded.columns, "line"} else name)
    return own.reset_index().join(coded).assign(method=coder.method).reset_index(drop=True)


def _scaled_to(coded: pd.DataFrame, weights: Float64s) -> pd.DataFrame:
    """A weighed entry's foods share its weight. That is an assumption only where there are several."""
    entries = coded.groupby(level="meal")["grams"]
    factors = weights / entries.transform("sum").replace(0, np.nan)
    is_weighed = factors.notna() & coded["grams"].notna()
    coded[["grams", *AMOUNTS]] *= factors.fillna(1).to_numpy()[:, None]
    return coded.assign(
        portion=coded["portion"].mask(is_weighed, "weighed"),
        assumed=coded["assumed"].mask(is_weighed, entries.transform("size") > 1),
    )


def sum_by(coded: pd.DataFrame, columns: Sequence[str]) -> pd.DataFrame:
    """Totals for each group of entries, with its numbers of foods and of assumed amounts."""
    own = {str(name).casefold(): name for name in coded.columns[: list(coded.columns).index("text")]}
    if unknown := [name for name in columns if name.casefold() not in own]:
        raise InputError(f"the diary has no column '{unknown[0]}'; its columns are: {', '.join(own.values())}")
    groups = coded.groupby(list(dict.fromkeys(own[name.casefold()] for name in columns)), sort=False)
    counts = groups.agg(foods=("food_id", "count"), assumed=("assumed", "sum"))
    return counts.join(groups[["grams", *AMOUNTS]].sum(min_count=1)).reset_index()


def as_cells(coded: pd.DataFrame) -> pd.DataFrame:
    """For a spreadsheet: lists in words, and no more decimals than mean anything."""
    if "alternatives" in coded:
        coded = coded.assign(
            alternatives=coded["alternatives"].map(_describe_foods, na_action="ignore"),
            evidence=coded["evidence"].map(describe_evidence, na_action="ignore"),
        )
    return coded.round({"confidence": 3, **dict.fromkeys(["grams", *AMOUNTS], 2)})


def _describe_foods(foods: Iterable[Mapping[str, object]]) -> str:
    return " | ".join(map("{food_id} {description}".format_map, foods))
