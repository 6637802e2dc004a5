"""A whole food diary, coded to one table."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from veg2vec.arrays import Float64s
from veg2vec.errors import InputError
from veg2vec.meals.coder import AMOUNTS, MealCoder
from veg2vec.meals.words import MAX_MEAL_CHARACTERS
from veg2vec.mentions.effects import describe_evidence
from veg2vec.tables.cells import as_numbers, refuse
from veg2vec.tables.files import read_lines
from veg2vec.tables.reader import column_key, read_table
from veg2vec.tables.rows import HEADER_ROWS

MAX_ENTRIES = 200_000
# "Meal" comes last, because beside a column of foods it holds words such as "lunch".
_ENTRY = [
    "foods",
    "food",
    "food and drink",
    "food eaten",
    "foods eaten",
    "food/drink",
    "food item",
    "food name",
    "food description",
    "what I ate",
    "meal description",
    "description",
    "item",
    "text",
    "meal",
]
_AMOUNT = {
    "amount": ["quantity", "qty", "portion", "portion size", "serving size"],
    "unit": ["units"],
    "weight_g": ["grams", "g", "amount (g)", "quantity (g)", "portion (g)", "portion size (g)"],
    "ml": ["amount (ml)", "quantity (ml)", "volume (ml)"],
    "oz": ["ounces", "amount (oz)", "quantity (oz)", "weight (oz)"],
    "servings": [],
}
_UNIT_COLUMNS = ("ml", "oz", "servings")
# A bare number this large is a weight or a volume, and then the column's smaller ones are too.
_FEWEST_UNCOUNTABLE = 50


def read_diary(path: Path, limit: int = MAX_ENTRIES) -> pd.DataFrame:
    """A table with its own columns kept, or a `.txt` file with one entry to a line. Indexed by line."""
    if path.suffix.lower() == ".txt" and not _is_tabbed(path):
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
    if "amount" in diary:
        numbers = pd.to_numeric(diary["amount"], errors="coerce")
        lacks_unit = (numbers >= _FEWEST_UNCOUNTABLE) & (diary.get("unit", "") == "")
        refuse(diary["amount"], lacks_unit, "has no unit; add a column 'unit', or name this one 'grams'")
    if "weight_g" in diary:
        grams = as_numbers(diary["weight_g"].str.replace(r"(?i) ?g$", "", regex=True))
        refuse(diary["weight_g"], grams < 0, "is negative")
        diary["weight_g"] = grams
    return diary


def _is_tabbed(path: Path) -> bool:
    """Spreadsheets save tab-separated tables as `.txt` too."""
    names = set(map(column_key, _ENTRY))
    rows = (line.split("\t") for line in islice(read_lines(path), HEADER_ROWS))
    return any(len(row) > 1 and not names.isdisjoint(map(column_key, row)) for row in rows)


def code_diary(diary: pd.DataFrame, coder: MealCoder, top: int = 5, *, as_eaten: bool = True) -> pd.DataFrame:
    """The diary's columns beside each food. An entry without food keeps one row."""
    amounts = _amounts(diary)
    weights = amounts.str.extract(r"(?i)^([0-9]+(?:\.[0-9]{1,2})?) ?g(?:rams?)?$")[0].astype(float)
    # The entry may repeat its amount, as "2 eggs" does beside a quantity of 2.
    texts = [
        entry if f"{entry} ".startswith(f"{amount} ") else f"{amount} {entry}".strip()
        for amount, entry in zip(amounts.where(weights.isna(), ""), diary["entry"], strict=True)
    ]
    # The matrices are small, so further BLAS threads would only spin.
    with threadpool_limits(1):
        coded = coder.code(texts, top, as_eaten=as_eaten).drop(columns="start").set_index("meal")
    if coded.empty and len(diary.columns) > 1:
        raise InputError(
            f"no entry of the diary names a food; the first is {texts[0][:60]!r}. Is its column of foods named 'food'?"
        )
    weights = diary["weight_g"].fillna(weights) if "weight_g" in diary else weights
    coded = _scaled_to(coded, np.asarray(weights, np.float64)[coded.index])
    own = diary.rename(columns=lambda name: f"diary_{name}" if name in {*coded.columns, "line"} else name)
    return own.reset_index().join(coded).assign(method=coder.method).reset_index(drop=True)


def _amounts(diary: pd.DataFrame) -> "pd.Series[str]":
    """Each entry's amount in words, with the unit that a cell or its column's name gives."""
    cells = diary.reindex(columns=["amount", "unit", *_UNIT_COLUMNS], fill_value="").astype("str")
    amounts = (cells["amount"] + " " + cells["unit"]).str.strip()
    for unit in _UNIT_COLUMNS:
        amounts = amounts.mask((amounts == "") & (cells[unit] != ""), cells[unit] + f" {unit}")
    return amounts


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
    """Totals for each group of entries, and what they leave out."""
    own = {str(name).casefold(): name for name in coded.columns[: list(coded.columns).index("text")]}
    if unknown := [name for name in columns if name.casefold() not in own]:
        raise InputError(f"the diary has no column '{unknown[0]}'; its columns are: {', '.join(own.values())}")
    keys = list(dict.fromkeys(own[name.casefold()] for name in columns))
    coded = coded[(coded[[*keys, "entry"]] != "").any(axis="columns")]
    is_named, is_food = coded["text"].notna(), coded["food_id"].notna()
    for key in keys:
        # Diaries often give a date on its first row alone, and the other rows would be summed across days.
        cells = coded[key].set_axis(coded["line"])
        refuse(cells, (cells == "") & is_named.to_numpy(), "is empty; fill it in on every row to sum by it")
    groups = [coded[key] for key in keys]
    tallies = {
        "foods": is_food,
        "assumed": coded["assumed"],
        "unmatched": is_named & ~is_food,
        "entries_without_food": ~is_named & (coded["entry"] != ""),
    }
    counts = pd.DataFrame(tallies).groupby(groups, sort=False).sum()
    totals = coded[["grams", *AMOUNTS]].groupby(groups, sort=False).sum(min_count=1)
    lacking = coded[AMOUNTS].isna().mul(is_food, axis=0).groupby(groups, sort=False).sum()
    unknown_values = [
        ", ".join(f"{name} ({count})" for name, count in group.items() if count) for group in lacking.to_dict("records")
    ]
    return counts.join(totals).assign(unknown_values=unknown_values).reset_index()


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
