"""Open every photo, and set aside the missing and broken ones."""

from typing import TYPE_CHECKING

from veg2vec.recipes.screening import screen_photos
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    screen_photos(job.input.recipes, job.output.photos, job.output.skipped, job.threads)
