"""Score every search method against relevance judgements."""

from typing import TYPE_CHECKING

from veg2vec.search.evaluation import write_evaluation, write_no_evaluation
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    if job.input.judgements:
        write_evaluation(job.input.vectors.parents[1], job.input.queries, job.input.judgements, job.output.scores)
    else:
        write_no_evaluation(job.output.scores)
