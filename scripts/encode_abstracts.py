"""Encode one shard of the abstracts."""

from typing import TYPE_CHECKING

from veg2vec.search.encoder_jobs import encode_shard
from veg2vec.shards import Shard
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    encode_shard(Shard.named(job.input.abstracts, job.wildcards.shard), job.input.fetched, job.output.vectors)
