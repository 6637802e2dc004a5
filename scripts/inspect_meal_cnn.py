"""Tabulate the published system's word scores and nearest foods."""

from typing import TYPE_CHECKING

from veg2vec.config.meals import MealsConfig
from veg2vec.meals.published.inspection import inspect_encoders
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    config = MealsConfig(**job.settings)
    inspect_encoders(job.input.foods.parent, config, job.output.profiles, job.output.neighbours)
