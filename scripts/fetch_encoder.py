"""Copy a pretrained sentence encoder, where the run has one."""

from typing import TYPE_CHECKING

from veg2vec.search.encoder_jobs import fetch_encoder
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    fetch_encoder(job.input.abstracts, job.settings["encoder"], job.output.fetched)
