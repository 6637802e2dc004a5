"""Reading PubMed XML against pubmed_parser, on one core, on the starter sample.

Usage: python benchmarks/xml_parsing.py [REPEATS]
"""

import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pubmed_parser
import pyarrow as pa
import pyarrow.parquet as pq

from veg2vec.config.sources import SourcesConfig
from veg2vec.corpus.formats import read_source
from veg2vec.corpus.records import Kind
from veg2vec.corpus.sources import source_files


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def peer(path: Path, pmids: set[int]) -> None:
    pmids.update(int(row["pmid"]) for row in pubmed_parser.parse_medline_xml(str(path)) if not row["delete"])


def main(repeats: int) -> None:
    pa.set_cpu_count(1)
    with tempfile.TemporaryDirectory() as folder:
        part = Path(folder) / "part.parquet"
        for file in source_files(SourcesConfig()):
            pmids: set[int] = set()
            # Our side also writes its table and the keys that find duplicates.
            jobs = (partial(read_source, file.path, [], part), partial(peer, file.path, pmids))
            rounds = [[seconds(job) for job in jobs] for _ in range(repeats)]
            ours, theirs = map(min, zip(*rounds, strict=True))
            papers = pq.read_table(part, columns=["pmid"], filters=[("kind", "=", int(Kind.MEDLINE))])
            if set(papers["pmid"].to_pylist()) != pmids:
                sys.exit(f"The two parsers found different papers in {file.path.name}")
            print(
                f"{file.path.name}, {len(papers):,} records, CPU seconds: veg2vec {ours:.2f}, "
                f"pubmed_parser {theirs:.2f}, ratio {theirs / ours:.1f}"
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 3)
