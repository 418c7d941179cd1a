"""`graveyard report`."""

import sys
import webbrowser
from contextlib import redirect_stdout
from pathlib import Path

import click

from graveyard.cli.main import with_flags
from graveyard.cli.runs import output_dir_option
from graveyard.model.disk import write_atomically
from graveyard.model.errors import GraveyardError
from graveyard.model.specs import Reporter
from graveyard.model.text import printable
from graveyard.store.runs import LATEST


@click.command("report")
@click.argument("run_id", metavar="[RUN]", default=LATEST)
@click.option(
    "--format",
    "format_name",
    metavar="NAME",
    help="markdown, html, json, sarif or a plugin's own.  [default: markdown; html with --open]",
)
@click.option("--open", "opens", is_flag=True, help="Write it into the run's folder, and open it.")
@output_dir_option
def command(run_id: str, format_name: str | None, opens: bool, output_dir: Path | None) -> None:
    """Render a saved run again, on stdout.

    RUN is an id from `graveyard runs`, or the start of one. By default it is the latest.
    """
    host = with_flags(output_dir=output_dir)
    reporter = host.registry.get(Reporter, format_name or ("html" if opens else "markdown"))
    run = host.run(run_id)
    # What a plugin prints must not end up in the report, and reports are UTF-8 in any locale.
    with redirect_stdout(sys.stderr):
        content = host.render(run, reporter.name).encode(errors="backslashreplace")
    if opens and run.folder:
        _open(run.folder / Path(reporter.filename).name, content)
    else:
        click.echo(content, nl=False)


def _open(file: Path, content: bytes) -> None:
    write_atomically(file, content)
    if not webbrowser.open(file.as_uri()):
        raise GraveyardError(f"No browser could be started. The report is in {file}")
    click.echo(printable(f"Opened {file}"), err=True)
