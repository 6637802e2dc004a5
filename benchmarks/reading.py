"""Reads each source format at two sizes, on one core.

Usage: VEG2VEC_DATA=... python benchmarks/reading.py FOLDER [FORMAT ...]. FOLDER keeps the generated files.
"""

import math
import os
import re
import sys
import time
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from veg2vec.corpus.formats import read_records, read_source
from veg2vec.tables.writer import write_table

SIZES = (1_000, 100_000)
EXPORTS = {
    "xml": "efetch_medlinedate.xml",
    "nbib": "pubmed-set.nbib",
    "ris": "reference-manager.ris",
    "txt": "abstract-text.txt",
}
TABLES = ("csv", "tsv", "xlsx", "parquet", "jsonl")


def repeat_export(export: Path, size: int, path: Path) -> None:
    """A real export, with its authors and addresses, written over and over."""
    copies = math.ceil(size / len(list(read_records(export))))
    text = export.read_text("utf-8-sig")
    if path.suffix == ".xml":
        start, text, end = re.split("(?s)(<PubmedArticle>.*</PubmedArticle>)", text)
    else:
        start, end = "", ""
    with path.open("w", encoding="utf-8") as file:
        file.writelines([start, *[f"{text}\n"] * copies, end])


def write_papers(papers: pd.DataFrame, path: Path) -> None:
    if path.suffix == ".parquet":
        papers.to_parquet(path)
    elif path.suffix == ".jsonl":
        papers.to_json(path, orient="records", lines=True)
    else:
        write_table(papers, path)


def main(data: Path, folder: Path, formats: list[str]) -> None:
    pa.set_cpu_count(1)
    folder.mkdir(parents=True, exist_ok=True)
    columns = ["pmid", "doi", "title", "abstract", "year", "journal"]
    papers = pq.read_table(sorted(data.glob("corpus/abstracts-*.parquet")), columns=columns).to_pandas()
    for name in formats:
        for size in SIZES:
            path, part = folder / f"{size}.{name}", folder / "part"
            if not path.exists() and name in EXPORTS:
                repeat_export(data / "exports" / EXPORTS[name], size, path)
            elif not path.exists():
                write_papers(papers.sample(size, random_state=0), path)
            start = time.process_time()
            read_source(path, [], part)
            seconds, records = time.process_time() - start, pq.read_metadata(part).num_rows
            print(f"{name}: {records:,} records, {path.stat().st_size / 1e6:.0f} MB, {seconds:.2f} CPU seconds")


if __name__ == "__main__":
    main(Path(os.environ["VEG2VEC_DATA"]), Path(sys.argv[1]), sys.argv[2:] or [*EXPORTS, *TABLES])
