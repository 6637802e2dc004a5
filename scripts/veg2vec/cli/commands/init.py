"""`veg2vec init`."""

import json
from pathlib import Path

import click

from veg2vec.errors import InputError

# With the built-in lexicon's searches, this many papers each arrive in minutes and still train a model.
FIRST_STUDY_CAP = 60


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), default=".")
@click.option("--email", help="Your address, which NCBI asks for. With it, the study reads PubMed.")
def init(folder: Path, email: str | None) -> None:
    """Start a study by writing config.yaml in FOLDER. An existing one is never overwritten."""
    from veg2vec.config.root import load_config
    from veg2vec.config.template import config_template

    text = config_template()
    if email is not None:
        load_config(overrides={"sources": {"pubmed": {"email": email}}})
        text = text.replace(" email: null", f" email: {json.dumps(email, ensure_ascii=False)}", 1)
        text = text.replace(" max_per_query: null", f" max_per_query: {FIRST_STUDY_CAP}", 1)
    path = folder / "config.yaml"
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise InputError(f"{path} already exists; edit it, or start the study in another folder") from None
    if email:
        click.echo(f"Wrote {path} for a first study of up to {FIRST_STUDY_CAP} papers per food and compound.")
        click.echo("For the full study, set sources.pubmed.max_per_query to null.")
    else:
        click.echo(f"Wrote {path}. It uses the starter sample until you set sources.files or an email.")
    click.echo(f"Next, in {folder.resolve()}: veg2vec run --cores all")
