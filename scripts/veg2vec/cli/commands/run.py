"""`veg2vec run`."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

import veg2vec
from veg2vec.errors import InputError

_PROFILE = re.compile(r"(?P<option>--profile=)?(?P<path>profiles/\w+/?)")


@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def run(arguments: tuple[str, ...]) -> None:
    """Run the workflow here. ARGUMENTS go to Snakemake.

    For example: veg2vec run --cores 2 search

    On a cluster: veg2vec run --profile profiles/slurm
    """
    for path in _configfiles(arguments):
        _check_configfile(path)
    snakefile = veg2vec.snakefile()
    located = [_with_packaged_profile(argument, snakefile.parent) for argument in arguments]
    os.execv(sys.executable, [sys.executable, "-m", "snakemake", "--snakefile", str(snakefile), *located])


def _with_packaged_profile(argument: str, workflow: Path) -> str:
    """`profiles/NAME` means what it does in a clone, unless the study has its own."""
    named = _PROFILE.fullmatch(argument)
    if named and not Path(named["path"]).exists() and (workflow / named["path"]).exists():
        return f"{named['option'] or ''}{workflow / named['path']}"
    return argument


def _configfiles(arguments: Sequence[str]) -> Iterator[Path]:
    """As in Snakemake, `--configfile` takes every word up to the next option."""
    is_listing = False
    for argument in arguments:
        if argument.startswith("-"):
            option, _, value = argument.partition("=")
            if (is_listing := option in ("--configfile", "--configfiles")) and value:
                is_listing = False
                yield Path(value)
        elif is_listing:
            yield Path(argument)


def _check_configfile(path: Path) -> None:
    """Snakemake reads the file before the workflow can, and answers a fault in it with a traceback."""
    from veg2vec.config.root import read_settings
    from veg2vec.tables.files import read_lines

    if not path.is_file():
        raise InputError(f"--configfile: there is no file '{path}'; if that is a target, put it before --configfile")
    text = "".join(read_lines(path))
    # JSON may be indented with tabs, which YAML may not.
    if not (text.strip() if path.suffix == ".json" else read_settings(path)):
        raise InputError(f"{path} holds no settings")
