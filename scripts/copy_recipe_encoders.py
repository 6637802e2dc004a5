"""Copy the pretrained networks into the results."""

from typing import TYPE_CHECKING

from veg2vec.recipes.encoders import copy_encoders
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    copy_encoders(job.output.encoders, **job.settings)
