"""The job that writes the stage's three tables."""

import logging
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from veg2vec.mentions.index import Mentions
from veg2vec.mentions.pairs import count_pairs
from veg2vec.mentions.papers import years_of
from veg2vec.text.tokenized import AnyText

logger = logging.getLogger(__name__)


def write_mentions(text: AnyText, abstracts: Path, scores: Path, designs: pa.ChunkedArray, folder: Path) -> None:
    papers = (
        pq.ParquetFile(abstracts, pre_buffer=False)
        .read(["id", "pmid", "year", "retracted"])
        .append_column("kept", pq.ParquetFile(scores).read(["kept"])["kept"])
        .append_column("design", designs)
    )
    pq.write_table(papers, folder / "papers.parquet")

    mentions = Mentions.find(text)
    mentions.save(folder / "mentions.parquet", papers["id"])
    pairs = count_pairs(mentions, years_of(papers), papers["kept"].to_numpy())
    pairs.to_parquet(folder / "pairs.parquet", index=False)
    logger.info("%d concepts occur, in %d pairs", len(mentions.concepts), len(pairs))
