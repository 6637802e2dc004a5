"""Give the tokenised shards one vocabulary."""

from typing import TYPE_CHECKING

from veg2vec.text.merging import merge_tokens
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    merge_tokens(job.input.shards, job.output.tokens.parent)
