"""Turn one shard of the abstracts into integer tokens."""

from typing import TYPE_CHECKING

from veg2vec.shards import Shard
from veg2vec.text.sharding import tokenize_shard
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    tokenize_shard(Shard.named(job.input.abstracts, job.wildcards.shard), job.input.names.parent, job.output.pieces)
