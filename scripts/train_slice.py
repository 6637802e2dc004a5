"""Filter, phrase and embed the abstracts up to a cutoff, and describe its candidate links."""

from typing import TYPE_CHECKING

import pandas as pd

from veg2vec.config.discovery import DiscoveryConfig
from veg2vec.config.phrases import PhrasesConfig
from veg2vec.config.relevance import RelevanceConfig
from veg2vec.discovery.slices import keep_until, open_corpus, write_slice
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    kept = keep_until(
        open_corpus(job.input.tokens.parent, job.input.abstracts, job.input.names.parent),
        int(job.wildcards.cutoff),
        pd.read_parquet(job.input.labels),
        RelevanceConfig(**job.settings["relevance"]),
    )
    phrases, config = PhrasesConfig(**job.settings["phrases"]), DiscoveryConfig(**job.settings["discovery"])
    write_slice(kept, phrases, config, job.output.candidates.parent)
