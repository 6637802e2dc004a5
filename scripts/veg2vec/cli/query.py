"""The options and the output that all query commands share."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    import pandas as pd

results_option = click.option(
    "--results", type=click.Path(path_type=Path), default="results", help="The workflow's results folder."
)
top_option = click.option("--top", type=click.IntRange(min=1), default=10, help="How many answers to give.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print a JSON list of objects.")


def show(table: "pd.DataFrame", as_json: bool) -> None:
    if as_json:
        click.echo(table.to_json(orient="records", force_ascii=False, double_precision=6))
    elif table.empty:
        click.echo("Nothing found.")
    else:
        click.echo(table.to_string(index=False, float_format="{:.3f}".format, na_rep=""))
