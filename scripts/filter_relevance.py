"""Score every abstract's relevance and decide which are kept."""

from typing import TYPE_CHECKING

from veg2vec.config.relevance import RelevanceConfig
from veg2vec.relevance.stage import run_relevance
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    run_relevance(
        job.input.abstracts,
        job.input.tokens.parent,
        job.input.names.parent,
        RelevanceConfig(**job.settings),
        job.output.scores.parent,
    )
