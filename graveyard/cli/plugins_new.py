"""`graveyard plugins new`."""

from pathlib import Path

import click

from graveyard.cli.starter import start
from graveyard.pipeline.host import Graveyard


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.pass_obj
def command(host: Graveyard, folder: Path) -> None:
    """Write a plugin with an extractor, a detector, an agent and tests."""
    place = start(host, "plugin", folder)
    click.echo(
        f"Next, in Graveyard's environment:\n  pip install pytest -e {place}\n  pytest {place}"
    )
