"""`veg2vec run`."""

import os
import sys
from pathlib import Path

import click

import veg2vec


@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def run(arguments: tuple[str, ...]) -> None:
    """Run the workflow here. ARGUMENTS go to Snakemake.

    For example: veg2vec run --cores 2 search
    """
    package = Path(veg2vec.__file__).parent
    in_wheel = package / "_workflow/Snakefile"
    snakefile = in_wheel if in_wheel.exists() else package.parents[1] / "Snakefile"
    os.execv(sys.executable, [sys.executable, "-m", "snakemake", "--snakefile", str(snakefile), *arguments])
