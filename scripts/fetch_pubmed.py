"""Download the records that are not yet here, and read them all."""

from typing import TYPE_CHECKING

from veg2vec.config.sources import PubmedConfig
from veg2vec.pubmed.retrieval import fetch_pubmed
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    fetch_pubmed(PubmedConfig(**job.settings), job.input.hits, job.output.records)
