"""Which hypotheses may be called new where there is no room to qualify it."""

import pandas as pd


def unwritten_links(hypotheses: pd.DataFrame) -> pd.DataFrame:
    """Those that no dropped abstract names either, and that PubMed, if it was asked, does not count as published."""
    return hypotheses[(hypotheses["dropped_abstracts"] == 0) & ~hypotheses["published"].fillna(False).astype(bool)]
