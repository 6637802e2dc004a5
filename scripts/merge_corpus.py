"""Merge all sources into one table of papers."""

from typing import TYPE_CHECKING

from veg2vec.corpus.merging import merge_parts
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    parts = dict(zip(job.settings["sources"], job.input.parts, strict=True))
    merge_parts(parts, job.output.abstracts, job.output.account, job.output.left_out)
