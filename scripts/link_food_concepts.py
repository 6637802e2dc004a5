"""Tie the database's plant foods to the lexicon."""

from typing import TYPE_CHECKING

from veg2vec.meals.concepts import link_concepts
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    link_concepts(job.input.foods.parent, job.input.names.parent, job.output.links)
