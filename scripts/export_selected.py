"""Copy the best model to where queries look."""

from typing import TYPE_CHECKING

from veg2vec.evaluate.selection import export_selected
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    export_selected(
        job.input.leaderboard, job.input.vectors, job.input.phrases, job.settings, job.output.vectors.parent
    )
