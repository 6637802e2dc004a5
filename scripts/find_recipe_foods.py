"""Find the lexicon's foods in each recipe."""

from typing import TYPE_CHECKING

from veg2vec.lexicon.model import Lexicon
from veg2vec.recipes.foods import write_foods
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    write_foods(job.input.recipes, Lexicon.load(job.input.names.parent), job.output.foods)
