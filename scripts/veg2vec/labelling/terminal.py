"""Labelling in the terminal, one key to a verdict."""

import re
import shutil
import sys
import textwrap
from collections import Counter

import click

from veg2vec.labelling.study import Study
from veg2vec.relevance.labels import DOUBTFUL, IRRELEVANT, RELEVANT

VERDICTS = {"r": RELEVANT, "i": IRRELEVANT, "d": DOUBTFUL}
SKIP, UNDO, QUIT = "s", "u", "q"

_KEYS = "[r] relevant  [i] irrelevant  [d] doubtful  [s] skip  [u] undo  [q] quit"
_WIDEST = 100
# A terminal would obey these where an abstract has them.
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def label_in_terminal(study: Study, criteria: str) -> int:
    """Returns how many labels were added. Each is on disk before the next abstract appears."""
    answered: list[str] = []
    skipped: set[str] = set()
    click.echo("Ranking the abstracts...", err=True)
    current = next(study.upcoming(), None)
    while current is not None:
        _show(study, current, criteria)
        key = _read_key()
        if key == QUIT:
            break
        if key == UNDO:
            if answered:
                current = answered.pop()
                skipped.remove(current) if current in skipped else study.undo(current)
            continue
        if key == SKIP:
            skipped.add(current)
        else:
            study.add({current: VERDICTS[key]})
        answered.append(current)
        current = next(study.upcoming(skipped), None)
    return len(answered) - len(skipped)


def _show(study: Study, name: str, criteria: str) -> None:
    """The criteria come last, so that a long abstract cannot push them off the screen."""
    paper = study.abstracts.loc[name].fillna("")
    counts = Counter(study.labels.values())
    tally = ", ".join(f"{counts[verdict]} {verdict}" for verdict in VERDICTS.values())
    click.clear()
    click.secho(_wrapped(f"Abstract {name}. So far: {tally}."), dim=True)
    click.secho(_wrapped(str(paper["title"])), bold=True)
    click.echo(f"\n{_wrapped(str(paper['abstract']))}\n")
    click.secho(_wrapped(criteria), fg="cyan")
    click.echo(_KEYS)


def _wrapped(text: str) -> str:
    return textwrap.fill(_CONTROL_CHARACTERS.sub(" ", text), min(_WIDEST, shutil.get_terminal_size().columns))


def _read_key() -> str:
    while True:
        try:
            key = click.getchar() if sys.stdin.isatty() else sys.stdin.read(1) or QUIT
        except (KeyboardInterrupt, EOFError):
            return QUIT
        if key.lower() in (*VERDICTS, SKIP, UNDO, QUIT):
            return key.lower()
