"""Read and split the meal logs."""

from typing import TYPE_CHECKING

from veg2vec.meals.logs import SPLITS, read_logs
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    paths = {split: path for split, path in vars(job.input).items() if split in SPLITS}
    read_logs(paths, job.input.foods.parent, job.settings["seed"], job.output.logs)
