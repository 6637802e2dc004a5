"""Compute the image features of one shard."""

from typing import TYPE_CHECKING

from veg2vec.recipes.features import photo_features
from veg2vec.recipes.storage import write_vectors
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    shard = int(job.wildcards.shard), int(job.wildcards.shards)
    write_vectors(photo_features(job.input.photos, job.input.encoders, *shard, job.threads), job.output.features)
