"""Score one model on the exam."""

from typing import TYPE_CHECKING

from veg2vec.embeddings import Embeddings
from veg2vec.evaluate.exam import Exam
from veg2vec.evaluate.scoring import score_model
from veg2vec.lexicon.model import Lexicon
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    score_model(
        Embeddings.load(job.input.vectors),
        Exam.load(job.input.analogies.parent),
        Lexicon.load(job.input.names.parent),
        job.settings["analogy_method"],
    ).to_parquet(job.output.scores, index=False)
