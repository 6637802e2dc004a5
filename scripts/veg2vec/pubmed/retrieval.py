"""Makes PubMed a source of the corpus: search, download what is new, and prove that nothing is missing."""

import logging
from itertools import chain
from pathlib import Path

import numpy as np
import pandas as pd

from veg2vec.config.sources import PubmedConfig
from veg2vec.corpus.parts import write_part
from veg2vec.corpus.records import Kind, Record
from veg2vec.errors import InputError
from veg2vec.lexicon.model import Lexicon
from veg2vec.pubmed.batches import download, held, stored_records
from veg2vec.pubmed.client import DOWNLOADS, Client
from veg2vec.pubmed.pmid_lists import listed_pmids
from veg2vec.pubmed.queries import search_queries
from veg2vec.pubmed.searches import run_searches, search_hits

RETRACTED_QUERY = '"retracted publication"[pt]'
# PubMed deletes a few records between a search and its download, but never this many.
_MOST_MISSING, _MOST_MISSING_SHARE = 20, 0.01

logger = logging.getLogger(__name__)


def search_pubmed(
    config: PubmedConfig, lexicon: Path | None, queries: Path, hits: Path, downloads: Path = DOWNLOADS
) -> None:
    """Run the configured queries, or one per entry of the `lexicon` folder, and add the listed PMIDs."""
    lists = listed_pmids(config)
    named = {query: query for query in config.queries}
    if lexicon:
        named |= search_queries(Lexicon.load(lexicon), config.kinds)
    table, taken = run_searches(Client(config, downloads), named)
    table.to_parquet(queries, index=False)
    sources = taken | {name: np.array(pmids, np.int64) for name, pmids in lists.items()}
    sizes = [len(pmids) for pmids in sources.values()]
    pd.DataFrame(
        {
            "name": pd.array(np.repeat(np.array(list(sources), object), sizes), "str"),
            "pmid": np.concatenate([np.empty(0, np.int64), *sources.values()]),
            "listed": np.repeat(np.array([name in lists for name in sources], bool), sizes),
        }
    ).to_parquet(hits, index=False)


def fetch_pubmed(config: PubmedConfig, hits: Path, part: Path, downloads: Path = DOWNLOADS) -> None:
    client = Client(config, downloads)
    table = pd.read_parquet(hits, columns=["pmid", "listed"])
    wanted, found = set(table["pmid"].tolist()), set(table["pmid"][~table["listed"]].tolist())
    new = wanted - held(client).keys()
    logger.info("%s papers, of which %s are not yet downloaded", f"{len(wanted):,}", f"{len(new):,}")
    if config.refresh:
        download(client, _newly_retracted(client, wanted - new))
    missing = download(client, new)
    lost = missing & found
    if len(lost) > max(_MOST_MISSING, _MOST_MISSING_SHARE * len(found)):
        raise InputError(
            f"PubMed did not return {len(lost):,} of the {len(found):,} papers that its searches found. "
            "Run again later, or change sources.pubmed.refresh if the searches are old"
        )
    if missing:
        examples = ", ".join(map(str, sorted(missing)[:10]))
        logger.warning("PubMed has no record for %d of the PMIDs, such as %s", len(missing), examples)
    unavailable = (Record(Kind.UNAVAILABLE, pmid=pmid) for pmid in sorted(missing))
    write_part(chain(stored_records(client, wanted), unavailable), part)


def _newly_retracted(client: Client, pmids: set[int]) -> set[int]:
    """Downloaded papers that PubMed now lists as retracted, but whose stored record does not say so."""
    if not pmids:
        return set()
    result = search_hits(client, RETRACTED_QUERY)
    if result["warnings"]:
        logger.warning("Could not check for new retractions: %s", result["warnings"])
        return set()
    suspects = pmids.intersection(result["pmids"].tolist())
    return suspects - {record.pmid for record in stored_records(client, suspects) if record.is_retracted}
