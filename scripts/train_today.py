"""Embed all kept abstracts as the slices were, and describe today's candidate links."""

from typing import TYPE_CHECKING

import pandas as pd

from veg2vec.config.discovery import DiscoveryConfig
from veg2vec.config.phrases import PhrasesConfig
from veg2vec.discovery.slices import open_corpus, write_slice
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    is_kept = pd.read_parquet(job.input.scores, columns=["kept"])["kept"].to_numpy()
    kept = open_corpus(job.input.tokens.parent, job.input.abstracts, job.input.names.parent).select(is_kept)
    phrases, config = PhrasesConfig(**job.settings["phrases"]), DiscoveryConfig(**job.settings["discovery"])
    write_slice(kept, phrases, config, job.output.candidates.parent)
