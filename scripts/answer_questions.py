"""Answer the configured questions with every search method."""

from typing import TYPE_CHECKING

from veg2vec.config.search import SearchConfig
from veg2vec.search.answers import write_answers
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    write_answers(job.input.vectors.parents[1], SearchConfig(**job.settings), job.output.answers)
