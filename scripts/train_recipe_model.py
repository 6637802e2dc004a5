"""Train and score the default model, and place the collection in its space."""

from typing import TYPE_CHECKING

from veg2vec.config.recipes import RecipesConfig
from veg2vec.recipes.encoders import Encoders
from veg2vec.recipes.indexing import build_index
from veg2vec.recipes.pairs import Split
from veg2vec.recipes.storage import read_vectors
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    build_index(
        read_vectors(*job.input.photo_features),
        read_vectors(*job.input.caption_features),
        Split.load(job.input.recipes, job.input.photos),
        Encoders(job.input.encoders).aligned,
        RecipesConfig(**job.settings),
        job.threads,
        job.output.model.parent,
    ).to_parquet(job.output.scores, index=False)
