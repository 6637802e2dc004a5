"""How the analyses' ranked foods read in a table."""

import pandas as pd

RARE_MARK = "†"
KNOWN_MARK = "✓"
COMPILED_MARK = "°"
_HEADERS = {"co_mentions": "Shared abstracts", "p_value": "p", "count": "Times seen", "naming": "Names"}


def with_rare_mark(names: "pd.Series[str]", rare: "pd.Series[bool]") -> "pd.Series[str]":
    return names.mask(rare, names + RARE_MARK)


def trusted_first(table: pd.DataFrame) -> pd.DataFrame:
    return table.sort_values("rare", kind="stable")


def food_list(rows: pd.DataFrame) -> str:
    """Such as "onion✓ (34), caper† (0)". A published table's mark replaces the lexicon's."""
    names = with_rare_mark(rows["food"], rows["rare"])
    if "known" in rows:
        names = names.mask(rows["model_compiled"], names + COMPILED_MARK).mask(rows["known"], names + KNOWN_MARK)
    return ", ".join(
        f"{name}\N{NO-BREAK SPACE}({count:,})" for name, count in zip(names, rows["co_mentions"], strict=True)
    )


def plain_headers(table: pd.DataFrame) -> pd.DataFrame:
    return table.rename(columns=lambda name: _HEADERS.get(name, name[0].upper() + name[1:].replace("_", " ")))
