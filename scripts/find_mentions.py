"""Record which concept occurs in which abstract and sentence."""

from typing import TYPE_CHECKING

from veg2vec.mentions.design import read_designs
from veg2vec.mentions.tables import write_mentions
from veg2vec.text.stored import StoredText
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    text, designs = StoredText(job.input.tokens.parent), read_designs(job.input.designs)
    write_mentions(text, job.input.abstracts, job.input.scores, designs, job.output.mentions.parent)
