"""Collect example retrievals and what the units respond to."""

from typing import TYPE_CHECKING

from veg2vec.neural.training import prepare
from veg2vec.recipes.encoders import Encoders
from veg2vec.recipes.examples import example_retrievals
from veg2vec.recipes.finder import DishFinder
from veg2vec.recipes.pairs import Split
from veg2vec.recipes.units import inspect_units
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    results, seed = job.input.model.parents[1], job.settings["seed"]
    prepare(seed, job.threads)
    finder = DishFinder(results, Encoders(job.input.encoders))
    split = Split.load(job.input.recipes, job.input.photos)
    example_retrievals(finder, split.test, seed).to_parquet(job.output.examples, index=False)
    inspect_units(finder, results, seed).to_parquet(job.output.units, index=False)
