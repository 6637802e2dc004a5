"""`veg2vec ask`."""

import shutil
import textwrap
from collections.abc import Hashable
from pathlib import Path
from typing import Any

import click

from veg2vec.cli.query import json_option, results_option, show, top_option
from veg2vec.config.asking import METHODS

_FLAGS = {"negated": "NEGATED OR HARMFUL WORDING", "retracted": "RETRACTED"}
_YEAR = click.IntRange(1, 9999)


@click.command()
@click.argument("question", nargs=-1, required=True)
@click.option("--method", type=click.Choice(METHODS, case_sensitive=False), default="hybrid", help="How to rank.")
@click.option("--since", type=_YEAR, metavar="YEAR", help="The first year of publication.")
@click.option("--until", type=_YEAR, metavar="YEAR", help="The last year of publication.")
@click.option("--food", multiple=True, help="A food that the abstract must name, by any name. Repeatable.")
@click.option("--design", multiple=True, help="A study design to accept, such as 'human trial' or RCT. Repeatable.")
@click.option("--retracted", is_flag=True, help="Include retracted papers.")
@results_option
@top_option
@json_option
def ask(question: tuple[str, ...], results: Path, as_json: bool, **options: Any) -> None:
    """Find the sentences that answer a question."""
    from veg2vec.search.searcher import Searcher

    answers = Searcher(results).ask(" ".join(question), **options)
    if as_json or answers.empty:
        show(answers, as_json)
    else:
        filled = answers.astype(object).where(answers.notna(), None).to_dict("records")
        click.echo("\n\n".join(_describe(rank, answer) for rank, answer in enumerate(filled, 1)))
    for note in answers.attrs["notes"]:
        click.echo(note, err=True)


def _describe(rank: int, answer: dict[Hashable, Any]) -> str:
    facts = [
        answer["year"] or "year unknown",
        "design unknown" if answer["design"] == "unknown" else answer["design"],
        *(label for flag, label in _FLAGS.items() if answer[flag]),
        answer["url"] or answer["id"],
    ]
    title = f"In: {answer['title']}" if answer["title"] else ""
    lines = [*_wrap(answer["sentence"]), *_wrap(title), *_wrap(" | ".join(map(str, facts)))]
    return f"{rank:>2}. " + "\n    ".join(lines)


def _wrap(text: str) -> list[str]:
    # A control character in an abstract could otherwise steer the terminal.
    printable = "".join(filter(str.isprintable, " ".join(text.split())))
    width = min(max(shutil.get_terminal_size().columns, 40), 110) - 4
    return textwrap.wrap(printable, width, break_long_words=False, break_on_hyphens=False)
