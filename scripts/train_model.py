"""Train one model of the grid."""

from typing import TYPE_CHECKING

from veg2vec.config.embeddings import ModelSpec
from veg2vec.models.stage import train_model
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    train_model(job.input.tokens.parent, ModelSpec(**job.settings), job.threads, job.output.vectors.parent)
