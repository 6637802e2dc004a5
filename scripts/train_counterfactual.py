"""Train the selected model again on text with the word pairs swapped."""

from typing import TYPE_CHECKING

from veg2vec.bias.counterfactual import train_counterfactual
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    train_counterfactual(job.input.names.parents[1], job.input.pairs, job.threads, job.output.vectors)
