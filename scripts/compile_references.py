"""Match the reference tables to the lexicon."""

from pathlib import Path
from typing import TYPE_CHECKING

from veg2vec.lexicon.model import Lexicon
from veg2vec.references.tables import compile_references
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    sources = {name: Path(path) for name, path in job.settings.items()}
    compile_references(Lexicon.load(job.input.names.parent), sources).save(job.output.matches.parent)
