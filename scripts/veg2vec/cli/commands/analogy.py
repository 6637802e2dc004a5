"""`veg2vec analogy`."""

from pathlib import Path

import click

import veg2vec
from veg2vec.cli.query import json_option, kind_option, min_count_option, results_option, show, top_option


@click.command()
@click.argument("a")
@click.argument("b")
@click.argument("c")
@kind_option
@min_count_option
@results_option
@top_option
@json_option
def analogy(
    a: str, b: str, c: str, kind: str | None, min_count: int | None, results: Path, top: int, as_json: bool
) -> None:
    """Answer: A is to B as C is to what?

    For example: veg2vec analogy onion "Allium cepa" garlic
    """
    show(veg2vec.load(results).analogy(a, b, c, top, kind, min_count), as_json)
