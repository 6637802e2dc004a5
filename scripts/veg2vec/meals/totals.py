"""A meal's nutrient totals, in words."""

import pandas as pd

from veg2vec.usda.database import ACID_LOAD, NUTRIENTS


def describe_totals(foods: pd.DataFrame) -> dict[str, str]:
    """Each total with its unit, and with how many foods it leaves out for want of a value."""
    described = {}
    for column in (*NUTRIENTS, ACID_LOAD):
        name, unit = column.replace("_meq", "_mEq").rsplit("_", 1)
        if foods[column].notna().any():
            total, lacking = foods[column].sum(), foods[column].isna().sum()
            caveat = f" (unknown for {lacking} of {len(foods)} foods)" if lacking else ""
            described[name.replace("_", " ")] = f"{total:,.{0 if abs(total) >= 100 else 1}f} {unit}{caveat}"
    return described
