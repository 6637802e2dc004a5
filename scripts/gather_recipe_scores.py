"""Put every method's retrieval scores in one table."""

from typing import TYPE_CHECKING

import pandas as pd

from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    pd.concat(map(pd.read_parquet, job.input.scores)).to_parquet(job.output.retrieval, index=False)
