"""A short live check of everything that retrieval assumes about PubMed."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from veg2vec.config.sources import PubmedConfig
from veg2vec.errors import InputError
from veg2vec.pubmed.batches import download, stored_records
from veg2vec.pubmed.client import Client
from veg2vec.pubmed.esearch import all_hits
from veg2vec.pubmed.searches import sample

# Broad enough that the search has to be split.
QUERY = '"garlic"[tiab] OR "onion"[tiab]'
_RECORDS = 20


def check_service(config: PubmedConfig) -> Iterator[str]:
    """A line for each step that works. No search or record is kept."""
    client = Client(config.model_copy(update={"attempts": 3}))
    hits = all_hits(client, QUERY)
    if not hits.count:
        raise InputError(f"PubMed found nothing for {QUERY}")
    yield f"Search works: listed all {hits.count:,} hits for {QUERY}."
    pmids = set(sample(np.array(hits.pmids), _RECORDS).tolist())
    with TemporaryDirectory() as folder:
        client.folder = Path(folder)
        if missing := download(client, pmids):
            raise InputError(f"PubMed did not return {len(missing)} of {len(pmids)} records")
        abstracts = sum(bool(record.abstract) for record in stored_records(client, pmids))
    yield f"Download works: {len(pmids)} records arrived, {abstracts} with an abstract."
