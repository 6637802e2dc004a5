"""Runs searches once, keeps their results among the downloads, and samples their hits."""

import hashlib
import json
import logging
from collections.abc import Callable, Mapping
from dataclasses import asdict
from datetime import UTC, datetime
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from veg2vec.arrays import Int64s
from veg2vec.pubmed.client import Client
from veg2vec.pubmed.esearch import Reply, all_hits
from veg2vec.pubmed.queries import is_unused_plural
from veg2vec.tables.files import replacing

QUERY_COLUMNS = ["query", "count", "translation", "warnings", "searched"]
_GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)

logger = logging.getLogger(__name__)


def remembered(client: Client, run: Callable[[str], Reply], query: str, scope: object) -> dict[str, Any]:
    """`QUERY_COLUMNS` and `pmids`, from the downloads if the query was run before with this `scope`."""
    request = json.dumps([query, scope, client.config.refresh], default=str)
    path = client.folder / "searches" / f"{hashlib.sha256(request.encode()).hexdigest()[:24]}.json"
    try:
        result: dict[str, Any] = json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        result = {"query": query, **asdict(run(query)), "searched": datetime.now(UTC).date().isoformat()}
        with replacing(path) as partial_path:
            partial_path.write_text(json.dumps(result), "utf-8")
    # Plurals are guessed, and hundreds of wrong guesses would hide the warnings that matter.
    warnings = (warning for warning in result["warnings"] if not is_unused_plural(warning, query))
    return result | {"pmids": np.array(result["pmids"], np.int64), "warnings": "; ".join(warnings)}


def search_hits(client: Client, query: str) -> dict[str, Any]:
    scope = (client.config.published_from, client.config.published_to)
    return remembered(client, partial(all_hits, client), query, scope)


def run_searches(client: Client, queries: Mapping[str, str]) -> tuple[pd.DataFrame, dict[str, Int64s]]:
    """A row for each named query, and the PMIDs that were taken from its hits."""
    distinct = list(dict.fromkeys(queries.values()))
    results = dict(zip(distinct, client.each(partial(search_hits, client), distinct, "Searching"), strict=True))
    taken = {name: sample(results[query]["pmids"], client.config.max_per_query) for name, query in queries.items()}
    table = pd.DataFrame([results[query] for query in queries.values()], columns=QUERY_COLUMNS)
    table.insert(0, "name", list(queries))
    table.insert(3, "taken", [len(pmids) for pmids in taken.values()])
    if len(warned := table[table["warnings"] != ""]):
        examples = " | ".join(warned["warnings"].head(3).str[:150])
        logger.warning("PubMed dropped or did not find terms in %d of the searches: %s", len(warned), examples)
    return table, taken


def sample(pmids: Int64s, size: int | None) -> Int64s:
    """Hits spread over all PMIDs. A larger or a later sample holds all that it can of an earlier one."""
    return np.sort(pmids[np.argsort(pmids.astype(np.uint64) * _GOLDEN_RATIO)[:size]])
