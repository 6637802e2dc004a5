"""Read one file of abstracts."""

from typing import TYPE_CHECKING

from veg2vec.corpus.formats import read_source
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    read_source(job.input.file, job.input.checksums, job.output.part)
