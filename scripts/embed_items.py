"""Give each row of a user's table a vector, its neighbours and a place on a map."""

from typing import TYPE_CHECKING

from veg2vec.config.items import ItemsConfig
from veg2vec.items.stage import embed_items
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    embed_items(job.input.table, job.input.names.parents[1], ItemsConfig(**job.settings), job.output.scored.parent)
