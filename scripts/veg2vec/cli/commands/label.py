"""`veg2vec label`."""

from pathlib import Path

import click

from veg2vec.cli.query import results_option

CRITERIA = (
    "Relevant: a plant, plant food or plant compound together with human health or diet. Cell and animal "
    "models of disease count, and so does a food's nutrient content. Irrelevant: all else, such as plant "
    "biology, farming, animal feed or medicine without a plant. Doubtful: you cannot tell."
)

_NEW = click.Path(path_type=Path, dir_okay=False)
_EXISTING = click.Path(path_type=Path, dir_okay=False, exists=True)


@click.command()
@results_option
@click.option("--labels", type=_NEW, help="The file to add to.  [default: the last of relevance.labels, or labels.csv]")
@click.option("--configfile", type=_EXISTING, help="Settings that overlay config.yaml.")
@click.option("--export", "outgoing", type=_NEW, help="Write the queue to a new xlsx, CSV or TSV file.")
@click.option("--count", type=click.IntRange(min=1), default=100, help="How many abstracts to export.")
@click.option("--import", "incoming", type=_EXISTING, help="Add the labels of a filled-in queue.")
@click.option("--criteria", default=CRITERIA, show_default=False, help="Your own wording of what is relevant.")
def label(
    results: Path,
    labels: Path | None,
    configfile: Path | None,
    outgoing: Path | None,
    count: int,
    incoming: Path | None,
    criteria: str,
) -> None:
    """Label abstracts for the relevance classifier, the most useful first."""
    from veg2vec.config.root import load_config
    from veg2vec.labelling.file import LabelFile
    from veg2vec.labelling.spreadsheet import export_queue, import_queue
    from veg2vec.labelling.study import Study
    from veg2vec.labelling.terminal import label_in_terminal

    config = load_config(Path("config.yaml"), *filter(None, [configfile])).relevance
    path = labels or Path(config.labels[-1] if config.labels else "labels.csv")
    study = Study(results, config, LabelFile(path))
    if incoming or not outgoing:
        added = import_queue(study, incoming) if incoming else label_in_terminal(study, criteria)
        click.echo(f"Labels added to {path}: {added}.")
        if added and path.resolve() not in (Path(listed).resolve() for listed in config.labels):
            click.echo(f"To use them, list {path} under relevance.labels in config.yaml and run the workflow.")
    if outgoing:
        written = export_queue(study, outgoing, count, criteria)
        click.echo(f"Wrote {written} abstracts. Fill in their labels, then run: veg2vec label --import {outgoing}")
