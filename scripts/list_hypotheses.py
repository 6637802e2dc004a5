"""List today's best candidates with their bridges and papers."""

from typing import TYPE_CHECKING

import pandas as pd

from veg2vec.discovery.hypotheses import write_hypotheses
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    write_hypotheses(
        job.input.papers.parents[1],
        pd.read_parquet(job.input.ranking),
        pd.read_parquet(job.input.published) if job.input.published else None,
        job.settings["top"],
        job.output.hypotheses.parent,
    )
