"""Read a recipe collection."""

from pathlib import Path
from typing import TYPE_CHECKING

from veg2vec.recipes.collection import write_collection
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    write_collection(Path(job.settings["data"]), job.output.recipes)
