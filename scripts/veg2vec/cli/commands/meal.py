"""`veg2vec meal`: a meal or a diary as database foods."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from veg2vec.cli.query import json_option, results_option, show
from veg2vec.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

_PATH = click.Path(path_type=Path)


@click.command()
@click.argument("text", nargs=-1)
@click.option("--diary", type=_PATH, help="Code a table of entries, or a .txt file with one to a line.")
@click.option("--output", type=_PATH, help="Write the table to this .csv, .tsv or .xlsx file.")
@click.option("--sum-by", multiple=True, metavar="COLUMN", help="Give totals by these columns of the diary.")
@click.option("--usda", type=_PATH, help="Match words against this database, with no training or results.")
@click.option("--method", type=click.Choice(["reranker", "cnn", "word-matching"]), help="[default: reranker]")
@click.option("--any-form", is_flag=True, help="Do not prefer the ordinary, ready-to-eat form of a food.")
@click.option("--top", type=click.IntRange(min=1), default=5, help="How many candidates to give for each food.")
@results_option
@json_option
def meal(
    text: tuple[str, ...],
    diary: Path | None,
    output: Path | None,
    sum_by: tuple[str, ...],
    usda: Path | None,
    method: str | None,
    any_form: bool,
    top: int,
    results: Path,
    as_json: bool,
) -> None:
    """Find the foods in a meal, with their grams and nutrients.

    For example: veg2vec meal "lentil soup with two slices of rye bread, then a pear"
    """
    from veg2vec.meals import diary as diaries
    from veg2vec.meals.coder import MealCoder, matched
    from veg2vec.tables.writer import write_table
    from veg2vec.usda.formats import read_database

    _check(text, diary, output, sum_by, usda)
    entries = diaries.read_diary(diary) if diary else None
    coder = MealCoder.untrained(read_database(usda)) if usda else MealCoder.load(results, method or "reranker")
    if coder.method != (method or "reranker") and (method or not usda):
        needs = "the meals target, run with the neural extra" if method == "cnn" else "the meals target"
        click.echo(f"Using word-matching: the {method or 'reranker'} method needs {needs}.", err=True)
    if entries is not None:
        table = diaries.code_diary(entries, coder, top, as_eaten=not any_form)
        table = diaries.sum_by(table, sum_by) if sum_by else table
    else:
        table = matched(coder.code([" ".join(text)], top, as_eaten=not any_form))
        for name in table.attrs["unmatched"]:
            click.echo(f'Left out "{name}", which matches no food in the database.', err=True)

    if output:
        write_table(diaries.as_cells(table), output)
        click.echo(f"Wrote {len(table):,} rows to {output} (method: {coder.method}).", err=True)
    if as_json:
        show(table, as_json=True)
    elif not output and entries is None:
        _describe(table, coder.method)
    elif not output:
        brief = ["line", "text", "food_id", "description", "grams", "assumed", "energy_kcal", "method"]
        show(table if sum_by else table[brief], as_json=False)


def _check(
    text: tuple[str, ...], diary: Path | None, output: Path | None, sum_by: tuple[str, ...], usda: Path | None
) -> None:
    if bool(text) == bool(diary):
        raise click.UsageError("give either a meal in words or --diary FILE")
    if sum_by and not diary:
        raise click.UsageError("--sum-by needs --diary")
    if len(text) == 1 and Path(text[0][-100:]).suffix.lower() in {".csv", ".tsv", ".xlsx", ".txt"}:
        raise click.UsageError(f"to code a file, give --diary {text[0]}")
    if output and output.suffix.lower() not in {".csv", ".tsv", ".xlsx"}:
        raise InputError(f"{output} must end in .csv, .tsv or .xlsx")
    if output and output.exists() and any(read and read.exists() and read.samefile(output) for read in (diary, usda)):
        raise InputError(f"{output} is an input; give --output another name")


def _describe(foods: "pd.DataFrame", method: str) -> None:
    from veg2vec.meals.totals import describe_totals
    from veg2vec.mentions.effects import describe_evidence

    for food in foods.to_dict("records"):
        click.echo(f"{food['text']}: {food['description']} [{food['food_id']}], {food['confidence']:.0%}")
        click.echo(f"  {food['grams']:.4g} g ({food['portion']}{', assumed' if food['assumed'] else ''})")
        for other in food["alternatives"]:
            click.echo(f"  or {other['description']} [{other['food_id']}], {other['confidence']:.0%}")
        if isinstance(food["concept"], str):
            evidence = describe_evidence(food["evidence"]) or "none in these results"
            click.echo(f"  Literature on {food['concept']}: {evidence}")
        if isinstance(food["question"], str):
            click.echo(f"  ? {food['question']}")
    if foods.empty:
        click.echo("No food found.")
    else:
        click.echo("\nTotal: " + ", ".join(f"{name} {value}" for name, value in describe_totals(foods).items()))
    click.echo(f"Method: {method}")
