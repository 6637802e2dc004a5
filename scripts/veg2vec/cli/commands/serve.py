"""`veg2vec serve`."""

from pathlib import Path

import click

from veg2vec.cli.query import results_option


@click.command()
@results_option
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes any free port.")
def serve(results: Path, port: int) -> None:
    """Show the report, the explorer and a search box on a local page."""
    from veg2vec.web.server import HOST, create_server

    server = create_server(results, port)
    click.echo(f"Serving {results} at http://{HOST}:{server.effective_port}/ until you press Ctrl+C")
    server.run()
