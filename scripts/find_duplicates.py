"""List reworded near-duplicate abstracts."""

from typing import TYPE_CHECKING

from veg2vec.search.duplicates import write_duplicates
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    write_duplicates(job.input.vectors.parents[1], job.settings["duplicate_distance"], job.output.duplicates)
