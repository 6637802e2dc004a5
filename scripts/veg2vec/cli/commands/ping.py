"""`veg2vec ping`."""

from pathlib import Path

import click


@click.command()
@click.option("--email", help="Your address, which NCBI asks for. By default, the one in config.yaml.")
def ping(email: str | None) -> None:
    """Check that PubMed can be searched and downloaded from here."""
    from veg2vec.config.root import load_config
    from veg2vec.pubmed.ping import check_service

    overrides = {"sources": {"pubmed": {"email": email}}} if email else None
    config = load_config(Path("config.yaml"), overrides=overrides).sources.pubmed
    if not config.email:
        raise click.UsageError("NCBI asks for an address: pass --email or set sources.pubmed.email.")
    for line in check_service(config):
        click.echo(line)
