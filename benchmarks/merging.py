"""Time and peak memory of merging generated records, shaped like PubMed's baseline and its updates.

Usage: python benchmarks/merging.py [FILES], where each file has 30,000 records.
"""

import resource
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from veg2vec.corpus.merging import merge_parts
from veg2vec.corpus.parts import PART, ROW_GROUP
from veg2vec.corpus.records import Kind

RECORDS = 30_000
UPDATE_SHARE = 0.08


def part(pmids: np.ndarray, revised: int) -> pa.Table:
    """Seven in ten have an abstract, and five in seven a DOI. The text is a stub, since the merge streams it."""
    text, has_abstract, has_doi = pa.array(pmids).cast(pa.string()), pmids % 10 < 7, pmids % 7 < 5
    alike: dict[str, object] = {"id": None, "title": "", "journal": "", "mesh": [], "publication_types": []}
    alike |= {"year": 2020, "retracted": False, "kind": int(Kind.MEDLINE), "version": 1, "revised": revised}
    columns = {
        "pmid": pmids,
        "doi": pc.if_else(has_doi, pc.binary_join_element_wise("10.1000/j.invented.", text, ""), None),
        "abstract": pc.if_else(has_abstract, text, ""),
        "doi_key": pmids * has_doi,
        "detail": np.ones(len(pmids), np.int8),
        "title_key": pmids,
        "text_key": pmids * has_abstract,
    }
    return pa.table(columns | {name: [value] * len(pmids) for name, value in alike.items()}, PART)


def main(files: int) -> None:
    rng, baseline = np.random.default_rng(0), round(files * (1 - UPDATE_SHARE))
    with TemporaryDirectory() as name:
        parts = {str(number): Path(name, str(number)) for number in range(files)}
        for number, path in enumerate(parts.values()):
            is_update = number >= baseline
            rows = rng.integers(0, baseline * RECORDS, RECORDS) if is_update else np.arange(RECORDS) + number * RECORDS
            pq.write_table(part(rows + 10_000_000, 20200101 + is_update), path, ROW_GROUP, compression="lz4")
        start = time.process_time()
        merge_parts(parts, Path(name, "abstracts"), Path(name, "account"), Path(name, "left_out"))
    seconds, peak = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9
    print(f"{files * RECORDS:,} records: {seconds:.1f} CPU seconds, {peak:.2f} GB at the peak")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 100)
