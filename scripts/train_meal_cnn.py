"""Train the published system and its baseline."""

from typing import TYPE_CHECKING

from veg2vec.config.meals import MealsConfig
from veg2vec.meals.published.training import train_published
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    train_published(job.input.foods.parent, MealsConfig(**job.settings), job.threads, job.output.cnn.parent)
