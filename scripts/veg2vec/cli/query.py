"""The options and the output that all query commands share."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from veg2vec.lexicon.kinds import NAME_KINDS
from veg2vec.workflow.format import check_format

if TYPE_CHECKING:
    import pandas as pd


def _readable(context: click.Context, option: click.Parameter, results: Path) -> Path:
    check_format(results)
    return results


results_option = click.option(
    "--results",
    type=click.Path(path_type=Path),
    default="results",
    callback=_readable,
    help="The workflow's results folder.",
)
top_option = click.option("--top", type=click.IntRange(min=1), default=10, help="How many answers to give.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print a JSON list of objects.")
kind_option = click.option(
    "--kind", type=click.Choice(NAME_KINDS, case_sensitive=False), help="Only names of this kind."
)
min_count_option = click.option(
    "--min-count",
    type=int,
    help="Leave out rarer words. By default, rare words appear only if the lexicon has them.",
)


def show(table: "pd.DataFrame", as_json: bool) -> None:
    if as_json:
        click.echo(table.to_json(orient="records", force_ascii=False, double_precision=6))
    elif table.empty:
        click.echo("Nothing found.")
    else:
        cells = table.astype(object).where(table.notna(), "").map(_cell)
        click.echo(cells.to_string(index=False))


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else ""
    return f"{value:.3f}" if isinstance(value, float) else value
