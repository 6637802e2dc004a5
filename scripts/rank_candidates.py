"""Rank one cutoff's candidate links by every method."""

from typing import TYPE_CHECKING

from veg2vec.discovery.ranking import rank_candidates
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    earlier = {int(path.parent.name): path.parent for path in job.input.earlier}
    ranking = rank_candidates(job.input.candidates.parent, earlier, job.input.papers.parent, **job.settings)
    ranking.to_parquet(job.output.ranking, index=False)
