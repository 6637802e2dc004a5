"""Run the association tests on the selected model, its debiased forms and the year slices."""

from typing import TYPE_CHECKING

from veg2vec.bias.stage import audit_bias
from veg2vec.config.bias import BiasConfig
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    audit_bias(
        job.input.names.parents[1],
        {int(path.parent.name): path for path in job.input.slices},
        job.input.counterfactual or None,
        BiasConfig(**job.settings),
        job.output.weat.parent,
    )
