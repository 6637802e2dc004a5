"""List the foods nearest to foods and to effects, and local substitutes."""

from typing import TYPE_CHECKING

from veg2vec.analyses.neighbours import find_neighbours
from veg2vec.analyses.tables import save_tables
from veg2vec.config.analyses import AnalysesConfig
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    save_tables(find_neighbours(job.input.vectors.parents[1], AnalysesConfig(**job.settings)), vars(job.output))
