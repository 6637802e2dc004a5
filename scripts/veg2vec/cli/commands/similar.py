"""`veg2vec similar`."""

from pathlib import Path

import click

import veg2vec
from veg2vec.cli.query import json_option, kind_option, min_count_option, results_option, show, top_option


@click.command()
@click.argument("term", nargs=-1, required=True)
@kind_option
@min_count_option
@results_option
@top_option
@json_option
def similar(
    term: tuple[str, ...], kind: str | None, min_count: int | None, results: Path, top: int, as_json: bool
) -> None:
    """List the words nearest to TERM."""
    show(veg2vec.load(results).similar(" ".join(term), top, kind, min_count), as_json)
