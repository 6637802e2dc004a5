"""Download one reference table."""

from typing import TYPE_CHECKING

from veg2vec.references.download import download
from veg2vec.workflow.job import running

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with running(snakemake) as job:
    download(job.settings["url"], job.wildcards.sha256, job.output.file)
