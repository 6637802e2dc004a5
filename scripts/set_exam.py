"""Choose the questions that every model will face."""

from typing import TYPE_CHECKING

from veg2vec.evaluate.exam import set_exam
from veg2vec.lexicon.model import Lexicon
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    set_exam(
        Lexicon.load(job.input.names.parent),
        job.input.vocabulary,
        job.settings["min_count"],
        job.input.grammar or None,
        job.input.analogies,
        job.input.word_pairs,
    ).save(job.output.analogies.parent)
