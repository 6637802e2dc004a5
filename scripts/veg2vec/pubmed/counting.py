"""Counts hits in all of PubMed, without listing them."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pandas as pd

from veg2vec.config.sources import PubmedConfig
from veg2vec.pubmed.client import DOWNLOADS, Client
from veg2vec.pubmed.esearch import search
from veg2vec.pubmed.searches import QUERY_COLUMNS, remembered


def count_hits(queries: Sequence[str], config: PubmedConfig, downloads: Path = DOWNLOADS) -> pd.DataFrame:
    """A row per query, in order. The configured publication dates do not apply."""
    client = Client(config, downloads)
    count = partial(remembered, client, partial(search, client, limit=0), scope="count")
    distinct = list(dict.fromkeys(queries))
    results = dict(zip(distinct, client.each(count, distinct, "Counting hits"), strict=True))
    return pd.DataFrame([results[query] for query in queries], columns=QUERY_COLUMNS)
