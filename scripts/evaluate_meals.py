"""Score every method of coding meals."""

from typing import TYPE_CHECKING

from veg2vec.config.meals import MealsConfig
from veg2vec.meals.evaluation import evaluate_meals
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    config, published = MealsConfig(**job.settings), bool(job.input.published)
    evaluate_meals(job.input.foods.parent, config, job.output.scores, published=published)
