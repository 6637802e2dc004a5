"""Count the top hypotheses' hits in all of PubMed."""

from typing import TYPE_CHECKING

import pandas as pd

from veg2vec.config.sources import PubmedConfig
from veg2vec.discovery.published import count_published
from veg2vec.lexicon.model import Lexicon
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    published = count_published(
        pd.read_parquet(job.input.ranking),
        Lexicon.load(job.input.names.parent),
        job.settings["top"],
        PubmedConfig(**job.settings["pubmed"]),
    )
    published.to_parquet(job.output.published, index=False)
