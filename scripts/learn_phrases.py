"""Learn phrases from one training text, and join them in it."""

from typing import TYPE_CHECKING

from veg2vec.config.phrases import PhrasesConfig
from veg2vec.phrases.training_text import build_training_text
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    build_training_text(
        job.input.tokens.parent,
        job.input.abstracts,
        job.input.scores or None,
        PhrasesConfig(**job.settings["phrases"]),
        job.settings["keep_retracted"],
        job.output.tokens.parent,
    )
