"""Write every stage's section into one page."""

from typing import TYPE_CHECKING

from veg2vec.report.render import write_report
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    results = job.input.leaderboard.parents[1]
    write_report(results, job.settings["sections"], job.settings["config"], job.output.page.parent)
