"""`veg2vec similar`."""

from pathlib import Path

import click

import veg2vec
from veg2vec.cli.query import json_option, kind_option, min_count_option, results_option, show, top_option


@click.command()
@click.argument("term", nargs=-1, required=True)
@kind_option
@min_count_option
@click.option("--items", is_flag=True, help="TERM names a row of the items table, not a word.")
@click.option("--least", is_flag=True, help="With --items, list the least similar ones.")
@results_option
@top_option
@json_option
def similar(
    term: tuple[str, ...],
    kind: str | None,
    min_count: int | None,
    items: bool,
    least: bool,
    results: Path,
    top: int,
    as_json: bool,
) -> None:
    """List the words, or the items, nearest to TERM."""
    if (kind or min_count) if items else least:
        raise click.UsageError("--kind and --min-count apply to words, and --least needs --items")
    loaded, name = veg2vec.load(results), " ".join(term)
    show(
        loaded.similar_items(name, top, least) if items else loaded.similar(name, top, kind, min_count),
        as_json,
    )
