"""Rank foods for every molecule, and score the ranking."""

from typing import TYPE_CHECKING

from veg2vec.analyses.molecules import rank_molecules
from veg2vec.analyses.tables import save_tables
from veg2vec.config.analyses import AnalysesConfig
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    save_tables(rank_molecules(job.input.vectors.parents[1], AnalysesConfig(**job.settings)), vars(job.output))
