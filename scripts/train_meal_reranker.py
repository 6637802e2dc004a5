"""Train the default method of coding meals."""

from typing import TYPE_CHECKING

from veg2vec.config.meals import MealsConfig
from veg2vec.meals.training import train_reranker
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    config, use_logs = MealsConfig(**job.settings), bool(job.input.logs)
    train_reranker(job.input.foods.parent, config, job.output.ranker.parent, use_logs=use_logs)
