"""`graveyard runs`."""

import json
from collections import Counter
from datetime import date
from pathlib import Path

import click
from pydantic import Field
from rich import box
from rich.table import Table

from graveyard.cli.main import with_flags
from graveyard.cli.terminal import console, plain
from graveyard.model.base import VERDICTS, Model, VerdictName
from graveyard.model.errors import GraveyardError
from graveyard.store.runs import RunStore

output_dir_option = click.option(
    "--output-dir",
    type=click.Path(path_type=Path, readable=False),
    metavar="DIR",
    help="Use the runs under DIR/runs.",
)


class _Listing(Model):
    """One item of `runs --json`. A run that cannot be opened has only `error` filled in."""

    id: str
    path: str
    scanned_path: str | None = None
    as_of: date | None = None
    engine: str | None = None
    verdicts: dict[VerdictName, int] | None = None
    groups: dict[str, int] | None = None
    error: str | None = None
    outcome: str = Field(default="", exclude=True)


@click.command("runs")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@output_dir_option
def command(as_json: bool, output_dir: Path | None) -> None:
    """List the saved runs, newest first."""
    store = with_flags(output_dir=output_dir).store
    listings = [_listing(store, run_id) for run_id in store.ids()]
    if as_json:
        click.echo(json.dumps([each.model_dump(mode="json") for each in listings], indent=2))
    elif listings:
        console().print(_table(listings))
        for error in filter(None, (each.error for each in listings)):
            console(stderr=True).print(plain(error), soft_wrap=True)
    else:
        message = f"There are no runs in {store.folder} yet. `graveyard scan` makes one."
        console().print(plain(message), soft_wrap=True)


def _listing(store: RunStore, run_id: str) -> _Listing:
    path = str(store.folder / run_id)
    try:
        report = store.load(run_id).report
    except GraveyardError as error:
        return _Listing(id=run_id, path=path, error=str(error))
    counts = Counter(verdict.verdict for verdict in report.verdicts)
    groups = {group: len(each) for group, each in report.by_group().items() if each}
    return _Listing(
        id=run_id,
        path=path,
        scanned_path=report.scanned_path,
        as_of=report.as_of,
        engine=report.engine,
        verdicts={name: counts[name] for name in VERDICTS if counts[name]},
        groups={group.name: count for group, count in groups.items()},
        outcome=", ".join(group.counted(count) for group, count in groups.items()),
    )


def _table(listings: list[_Listing]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column("Run", no_wrap=True)
    table.add_column("Folder", overflow="fold")
    table.add_column("Engine", overflow="fold")
    table.add_column("Verdicts", overflow="fold")
    for each in listings:
        outcome = plain("cannot be opened", "red") if each.error else plain(each.outcome)
        table.add_row(each.id, plain(each.scanned_path or ""), plain(each.engine or ""), outcome)
    return table
