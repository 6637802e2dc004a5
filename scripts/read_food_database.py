"""Read the food database."""

from pathlib import Path
from typing import TYPE_CHECKING

from veg2vec.meals.database import import_database
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    measures = next(iter(job.input.measures), None)
    import_database(Path(job.settings["usda"]), measures, job.output.foods, job.output.portions)
