"""Turn every abstract into integer tokens."""

from typing import TYPE_CHECKING

from veg2vec.text.corpus_tokens import tokenize_corpus
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    tokenize_corpus(job.input.abstracts, job.input.names.parent, job.output.tokens.parent)
