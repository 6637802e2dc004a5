"""Pack the selected model, the food map and each food's links into one page."""

from typing import TYPE_CHECKING

from veg2vec.config.report import ReportConfig
from veg2vec.report.explorer import write_explorer
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    write_explorer(job.input.vectors.parents[1], ReportConfig(**job.settings), job.output.page)
