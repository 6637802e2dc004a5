"""`veg2vec run`."""

import os
import re
import sys
from pathlib import Path

import click

import veg2vec

_PROFILE = re.compile(r"(?P<option>--profile=)?(?P<path>profiles/\w+/?)")


@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def run(arguments: tuple[str, ...]) -> None:
    """Run the workflow here. ARGUMENTS go to Snakemake.

    For example: veg2vec run --cores 2 search

    On a cluster: veg2vec run --profile profiles/slurm
    """
    snakefile = veg2vec.snakefile()
    located = [_with_packaged_profile(argument, snakefile.parent) for argument in arguments]
    os.execv(sys.executable, [sys.executable, "-m", "snakemake", "--snakefile", str(snakefile), *located])


def _with_packaged_profile(argument: str, workflow: Path) -> str:
    """`profiles/NAME` means what it does in a clone, unless the study has its own."""
    named = _PROFILE.fullmatch(argument)
    if named and not Path(named["path"]).exists() and (workflow / named["path"]).exists():
        return f"{named['option'] or ''}{workflow / named['path']}"
    return argument
