"""Build the search index."""

from typing import TYPE_CHECKING

from veg2vec.mentions.design import read_designs
from veg2vec.search.indexing import build_index
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    build_index(job.input.vectors.parents[1], read_designs(job.input.designs), job.output.folder)
