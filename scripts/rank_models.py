"""Rank the models on the selection half of the exam."""

from typing import TYPE_CHECKING

from veg2vec.evaluate.leaderboard import rank_models
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    rank_models(job.settings, job.input.scores, job.input.trainings, job.output.leaderboard.parent)
