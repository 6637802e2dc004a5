"""Join the encoded shards, and whiten them."""

from typing import TYPE_CHECKING

from veg2vec.search.encoder_jobs import merge_encodings
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    merge_encodings(job.input.abstracts, job.input.fetched, job.input.shards, job.output.encoded)
