"""Encode the abstracts with a pretrained sentence encoder, where the run has one."""

from typing import TYPE_CHECKING

from veg2vec.search.encoding import encode_corpus
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    encode_corpus(job.input.abstracts, job.settings["encoder"], job.output.encoded)
