"""`veg2vec explain`."""

from pathlib import Path

import click

from veg2vec.cli.query import json_option, results_option, show, top_option


@click.command()
@click.argument("one")
@click.argument("other")
@results_option
@top_option
@json_option
def explain(one: str, other: str, results: Path, top: int, as_json: bool) -> None:
    """Show what links two foods, compounds or effects. Quote a name of several words."""
    from veg2vec.discovery.explanation import Explainer
    from veg2vec.discovery.narration import narrate

    explanation = Explainer(results.expanduser()).explain(one, other, top)
    if as_json:
        show(explanation.to_frame(), as_json)
    else:
        click.echo(narrate(explanation))
