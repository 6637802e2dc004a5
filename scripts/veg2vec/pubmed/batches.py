"""Downloads records in batches, each PMID once, and keeps PubMed's own XML."""

import gzip
import hashlib
import io
import json
import time
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import partial
from pathlib import Path

from veg2vec.corpus.formats import read_records
from veg2vec.corpus.pubmed_xml import read_xml
from veg2vec.corpus.records import Kind, Record
from veg2vec.errors import InputError
from veg2vec.progress import progress
from veg2vec.pubmed.client import Client, RefusalError, ServiceError
from veg2vec.tables.files import replacing

BATCH = 500
_ROUNDS = 3
# How PubMed answers when it has none of the PMIDs.
_NONE_EXIST = "ID list is empty"


def held(client: Client) -> dict[int, Path]:
    """The newest batch that holds each PMID. A batch counts once its index has been written beside it."""
    batches: dict[int, Path] = {}
    for index in sorted((client.folder / "records").glob("[0-9]*.json")):
        if (batch := index.with_suffix(".xml.gz")).exists():
            batches |= dict.fromkeys(json.loads(index.read_bytes()), batch)
    return batches


def download(client: Client, pmids: Collection[int]) -> set[int]:
    """Download these records, and return the PMIDs that PubMed left out of three sound replies."""
    missing = set(pmids)
    for _ in range(_ROUNDS):
        ordered = sorted(missing)
        batches = [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]
        missing.difference_update(*client.each(partial(_download_batch, client), batches, "Downloading"))
    return missing


def stored_records(client: Client, pmids: Collection[int]) -> Iterator[Record]:
    """The downloaded records of these PMIDs in ascending order, whatever the order in which they arrived."""
    batches = {pmid: batch for pmid, batch in held(client).items() if pmid in pmids}
    waiting: dict[int, list[Record]] = {}
    for pmid in progress(sorted(batches), "Reading downloads", len(batches)):
        if pmid not in waiting:
            batch = batches[pmid]
            waiting |= {key: rows for key, rows in _read_batch(batch).items() if batches.get(key) == batch}
        yield from waiting.pop(pmid)


def _read_batch(batch: Path) -> dict[int, list[Record]]:
    """Each paper's record, followed by the retractions that it announces."""
    papers: dict[int, list[Record]] = defaultdict(list)
    pmid = 0
    try:
        for record in read_records(batch):
            if record.kind == Kind.MEDLINE:
                pmid = record.pmid or 0
            papers[pmid].append(record)
    except InputError:
        raise InputError(f"{batch} is damaged; delete it and run again to download its records") from None
    return papers


def _download_batch(client: Client, pmids: list[int]) -> set[int]:
    try:
        reply, returned = client.request("efetch", _parse, id=pmids, retmode="xml")
    except RefusalError as error:
        if _NONE_EXIST in str(error):
            return set()
        raise
    if returned := returned & set(pmids):
        name = f"{time.time_ns()}-{hashlib.sha256(str(pmids).encode()).hexdigest()[:8]}"
        for suffix, content in (
            ("xml.gz", gzip.compress(reply, compresslevel=1)),
            ("json", json.dumps(sorted(returned)).encode()),
        ):
            with replacing(client.folder / "records" / f"{name}.{suffix}") as path:
                path.write_bytes(content)
    return returned


def _parse(reply: bytes) -> tuple[bytes, set[int]]:
    if not reply.strip():
        raise ServiceError("the reply is empty")
    try:
        records = read_xml(io.BytesIO(reply), "the reply")
        return reply, {record.pmid for record in records if record.kind == Kind.MEDLINE and record.pmid}
    except InputError as error:
        raise (RefusalError if _NONE_EXIST in str(error) else ServiceError)(str(error)) from None
