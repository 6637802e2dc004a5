"""Train and score CCA, im2recipe and its ablation."""

from typing import TYPE_CHECKING

from veg2vec.config.recipes import RecipesConfig
from veg2vec.recipes.baselines.stage import score_baselines
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    config = RecipesConfig(**job.settings)
    scores = score_baselines(job.input.recipes, job.input.photos, job.input.features, config, job.threads)
    scores.to_parquet(job.output.scores, index=False)
