"""A meal's nutrient totals, in words."""

import pandas as pd

from veg2vec.usda.database import ACID_LOAD, NUTRIENTS


def describe_totals(foods: pd.DataFrame) -> dict[str, str]:
    """Each total of `matched` foods with its unit, and with how many it leaves out for want of a match or a value."""
    described, named = {}, len(foods) + len(foods.attrs["unmatched"])
    for column in (*NUTRIENTS, ACID_LOAD):
        name, unit = column.replace("_meq", "_mEq").rsplit("_", 1)
        if known := foods[column].count():
            total, lacking = foods[column].sum(), named - known
            caveat = f" (unknown for {lacking} of {named} foods)" if lacking else ""
            described[name.replace("_", " ")] = f"{total:,.{0 if abs(total) >= 100 else 1}f} {unit}{caveat}"
    return described
