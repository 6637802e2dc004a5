"""`veg2vec dish`: from a photo to its recipes, and from words to photos."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from veg2vec.cli.query import json_option, results_option, show, top_option

if TYPE_CHECKING:
    import pandas as pd


@click.command()
@click.argument("query", nargs=-1, required=True)
@results_option
@top_option
@json_option
def dish(query: tuple[str, ...], results: Path, top: int, as_json: bool) -> None:
    """Find the recipes closest to a photo, or the photos closest to a text, with their plant foods.

    \b
    veg2vec dish photo.jpg
    veg2vec dish "lentil soup with spinach"
    veg2vec dish "chicken pizza" - pizza + salad
    """
    from veg2vec.recipes.dishes import Dishes

    dishes = Dishes(results)
    # Imported only now, since it needs the neural extra, which `Dishes` has checked for.
    from veg2vec.recipes.queries import parse_terms

    terms = parse_terms(query)
    found = dishes.search(terms, top).drop(columns="thumbnail")
    foods = dishes.foods(found)
    if as_json:
        entries = {entry["food"]: entry for entry in foods.drop(columns="ranks").to_dict("records")}
        show(found.assign(literature=found["foods"].map(lambda names: [entries[food] for food in names])), as_json)
    else:
        _print_recipes(found, with_photos=isinstance(terms[0][1], str))
        _print_foods(foods)


def _print_recipes(found: "pd.DataFrame", with_photos: bool) -> None:
    for recipe in found.to_dict("records"):
        _print(f"{recipe['rank']:2}. {recipe['title']}  [{recipe['id']}]  {recipe['score']:.3f}")
        for line in filter(None, [", ".join(recipe["foods"]), with_photos and recipe["photo"], recipe["url"]]):
            _print(f"    {line}")


def _print_foods(foods: "pd.DataFrame") -> None:
    from veg2vec.mentions.effects import describe_evidence

    if foods.empty:
        return
    click.echo("\nPlant foods:")
    for food in foods.fillna({"species": ""}).to_dict("records"):
        species = f" ({food['species']})" if food["species"] else ""
        click.echo(f"{food['food']}{species}, in {', '.join(map(str, food['ranks']))}")
        click.echo(f"    {describe_evidence(food['evidence']) or food['pubmed']}")


def _print(line: str) -> None:
    """Recipes are scraped from the web, and their control characters must not reach the terminal."""
    click.echo("".join(filter(str.isprintable, line)))
