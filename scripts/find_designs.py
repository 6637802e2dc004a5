"""Give each abstract of one shard its study design."""

from typing import TYPE_CHECKING

from veg2vec.mentions.design import write_designs
from veg2vec.shards import Shard
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    write_designs(Shard.named(job.input.abstracts, job.wildcards.shard), job.output.designs)
