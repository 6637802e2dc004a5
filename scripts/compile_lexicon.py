"""Merge the lexicon's tables and spell out every form of every name."""

from typing import TYPE_CHECKING

from veg2vec.lexicon.compile import compile_lexicon
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    compile_lexicon(vars(job.input)).save(job.output.names.parent)
