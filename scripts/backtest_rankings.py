"""Set each cutoff's rankings against what was published afterwards."""

from typing import TYPE_CHECKING

import pandas as pd

from veg2vec.discovery.backtest import write_backtest
from veg2vec.discovery.outcomes import Hindsight
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    rankings = {int(path.stem): pd.read_parquet(path) for path in job.input.rankings}
    hindsight = Hindsight.of_today(job.input.papers.parent)
    write_backtest(rankings, hindsight, job.settings["horizon"], job.output.backtest.parent)
