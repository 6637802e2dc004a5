"""Find the PMIDs to download."""

from typing import TYPE_CHECKING

from veg2vec.config.sources import PubmedConfig
from veg2vec.pubmed.retrieval import search_pubmed
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    lexicon = job.input.lexicon[0].parent if job.input.lexicon else None
    search_pubmed(PubmedConfig(**job.settings), lexicon, job.output.queries, job.output.hits)
