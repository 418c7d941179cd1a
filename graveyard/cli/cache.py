"""`graveyard cache`."""

import shutil

import click

from graveyard.model.text import printable
from graveyard.pipeline.host import Graveyard


@click.group("cache")
def command() -> None:
    """Manage the cache of parsed files and evidence."""


@command.command()
@click.pass_obj
def clear(host: Graveyard) -> None:
    """Delete the cache. Runs, plans and paid-for model replies stay."""
    files = [path for path in host.cache_folder.rglob("*") if path.is_file()]
    megabytes = sum(path.stat().st_size for path in files) / 1e6
    if host.cache_folder.exists():
        shutil.rmtree(host.cache_folder)
    click.echo(printable(f"Cleared {megabytes:.1f} MB from {host.cache_folder}."))
