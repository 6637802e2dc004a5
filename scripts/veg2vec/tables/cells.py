"""Turns a text column from `read_table` into values, or names the file, line and cell that is wrong."""

from __future__ import annotations

from collections.abc import Mapping

import pandas as pd

from veg2vec.errors import InputError

MISSING = ("", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—")
YES = ("yes", "y", "true", "t", "1", "1.0", "1,0")
NO = ("no", "n", "false", "f", "0", "0.0", "0,0")

_PMID_PREFIX = r"^(?:pmid:?|pubmed:|(?:https?://)?(?:pubmed\.ncbi|www\.ncbi)\.nlm\.nih\.gov/(?:pubmed/)?) *"
_NUMBER = r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]+)?"
_GROUPED = r"[+-]?[1-9][0-9]{{0,2}}(?:{0}[0-9]{{3}})+"


def refuse(column: pd.Series[str], wrong: pd.Series[bool], problem: str) -> None:
    """Stop at the first cell marked `wrong`, if there is one. `problem` follows the quoted cell."""
    if wrong.any():
        first = int(wrong.argmax())
        where = f"{column.attrs.get('path', 'the table')}, line {wrong.index[first]}"
        raise InputError(f"{where}: {column.name} {column.iloc[first][:60]!r} {problem}")


def as_pmids(column: pd.Series[str]) -> pd.Series[int]:
    """Nullable integers from `12345`, `12345.0`, `12,345`, `PMID: 12345` or a link to PubMed."""
    text = _folded(column).str.replace(_PMID_PREFIX, "", regex=True).str.removesuffix("/")
    text = text.mask(text.str.fullmatch(_GROUPED.format("[,. ]")), text.str.replace("[,. ]", "", regex=True))
    # An exponent is safe only while it spells out every digit; spreadsheets round them away.
    for digits in range(1, 9) if text.str.contains("e", regex=False).any() else ():
        text = text.str.replace(rf"^([1-9])\.([0-9]{{{digits}}})e\+?0?{digits}$", r"\1\2", regex=True)
    text = text.str.replace(r"[.,]0{1,2}$", "", regex=True)
    missing = text.isin((*MISSING, "0"))
    refuse(column, ~missing & ~text.str.fullmatch("0*[1-9][0-9]{0,8}"), "is not a PMID, such as 31452104")
    return text.mask(missing).astype("Int64")


def as_choices(column: pd.Series[str], choices: Mapping[str, object], expected: str) -> pd.Series:
    """Look each cell up by its lower-case spelling. A missing value gives NaN."""
    text = _folded(column)
    refuse(column, ~text.isin((*choices, *MISSING)), f"is not {expected}")
    return text.map(choices)


def as_flags(column: pd.Series[str]) -> pd.Series[bool]:
    """Nullable booleans from yes/no, true/false or 1/0."""
    choices = dict.fromkeys(YES, True) | dict.fromkeys(NO, False)
    return as_choices(column, choices, "yes or no").astype("boolean")


def as_numbers(column: pd.Series[str]) -> pd.Series[float]:
    """Floats, with NaN for missing values. The whole column decides whether a comma is a decimal mark."""
    text = _folded(column).str.replace("−", "-").str.replace(r"([0-9]) ([0-9]{3})", r"\1\2", regex=True)
    missing = text.isin(MISSING)
    point, comma = _with_decimal_mark(text, ".", ","), _with_decimal_mark(text, ",", ".")
    refuse(column, ~missing & point.isna() & comma.isna(), "is not a number")
    if (missing | point.notna()).all():
        if (missing | comma.notna()).all():
            unclear = text.str.contains(",", regex=False)
            refuse(column, unclear, "may have a decimal or a thousands comma; write it without the comma")
        return point
    refuse(column, ~missing & comma.isna(), "has a decimal point, but other rows have a decimal comma")
    return comma


def _folded(column: pd.Series[str]) -> pd.Series[str]:
    return (column if column.str.isascii().all() else column.str.normalize("NFKC")).str.lower()


def _with_decimal_mark(text: pd.Series[str], mark: str, thousands: str) -> pd.Series[float]:
    grouped = text.str.fullmatch(rf"{_GROUPED.format(f'[{thousands}]')}(?:[{mark}][0-9]*)?")
    text = text.mask(grouped, text.str.replace(thousands, ""))
    plain = text.str.replace(mark, ".")
    valid = plain.str.fullmatch(_NUMBER) & ~text.str.contains(thousands, regex=False)
    return plain.where(valid).astype("float64[pyarrow]").astype("float64")
