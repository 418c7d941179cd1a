"""`graveyard check`."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any, get_args

import click

from graveyard.cli.check_output import print_check, print_problems, verdict_line
from graveyard.cli.main import debug_option, with_flags
from graveyard.cli.rules_common import loading_options
from graveyard.cli.scan import INCOMPLETE
from graveyard.cli.terminal import console
from graveyard.model.base import Severity
from graveyard.model.check import CheckReport, Source
from graveyard.model.errors import UsageError, did_you_mean
from graveyard.model.specs import Reporter
from graveyard.pipeline.check.request import Request, run_check
from graveyard.pipeline.host import Graveyard
from graveyard.store.runs import to_json

FOUND = 4
_STATUSES = {"passed": 0, "incomplete": INCOMPLETE, "failed": FOUND}


@click.command("check")
@click.argument(
    "paths", metavar="[PATH]...", nargs=-1, type=click.Path(path_type=Path, readable=False)
)
@click.option(
    "--fail-on",
    type=click.Choice(get_args(Severity), case_sensitive=False),
    default="high",
    show_default=True,
    help="Exit with 4 on a smell of this severity or above.",
)
@click.option("--staged", is_flag=True, help="Check what is staged, not the working files.")
@click.option("--since", metavar="REF", help="Report only what is new since this commit.")
@click.option(
    "--all", "with_lesser", is_flag=True, help="Also list the minor smells that are held back."
)
@click.option("--publish", is_flag=True, help="Search all history for what must not be public.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--format", "format_name", metavar="NAME", help="Print text, json or sarif.")
@click.option("--jobs", type=click.IntRange(1), metavar="N", help="Use this many worker processes.")
@click.option("--no-cache", is_flag=True, help="Neither read nor write the cache.")
@loading_options
@debug_option
@click.pass_context
def command(context: click.Context, /, paths: tuple[Path, ...], **given: Any) -> None:
    """Show the smells in files, a repository or a folder of repositories, and fail on bad ones.

    It reads the working files that git does not ignore. It exits with 4 if it found something,
    and otherwise with 3 if a part of the check failed.
    """
    since = given.pop("since")
    source = _source(given.pop("staged"), given.pop("publish"), since)
    fail_on, with_lesser = given.pop("fail_on"), given.pop("with_lesser")
    request = Request(paths or [Path()], source, since, fail_on, with_lesser)
    format_name = _format_name(given.pop("format_name"), given.pop("as_json"))
    host = with_flags(use_cache=False if given.pop("no_cache") else None, **given)
    write = _writer(host, format_name)
    # What a plugin prints must not end up among the results.
    with redirect_stdout(sys.stderr):
        report = run_check(host.toolkit, request, host.jobs)
        text = write(report) if write else None
    if text is None:
        print_check(console(), report)
    else:
        click.echo(text.rstrip("\n").encode(errors="backslashreplace"))
    print_problems(report)
    console(stderr=text is not None).print(verdict_line(report), soft_wrap=True)
    context.exit(_STATUSES[report.outcome])


def _source(is_staged: bool, is_publishing: bool, since: str | None) -> Source:
    if since == "":
        raise UsageError("--since is empty. Give it a branch, a tag or a commit.")
    if is_publishing and (is_staged or since):
        other = "--staged" if is_staged else "--since"
        raise UsageError(f"--publish searches every commit, so it cannot go with {other}.")
    return "history" if is_publishing else "index" if is_staged else "working-files"


def _format_name(name: str | None, as_json: bool) -> str:
    if as_json and name not in (None, "json"):
        raise UsageError(f"--json and --format {name} ask for two formats. Leave one out.")
    return name or ("json" if as_json else "text")


def _writer(host: Graveyard, name: str) -> Callable[[CheckReport], str] | None:
    if name in ("text", "json"):
        return to_json if name == "json" else None
    specs = {spec.name: spec for spec in host.components(Reporter) if spec.run_on_check}
    spec = specs.get(name)
    if spec is None or (writer := spec.run_on_check) is None:
        hint = did_you_mean(name, ["text", "json", *specs])
        raise UsageError(f"check has no format '{name}'. {hint}")
    return lambda report: host.write(spec, writer, report)
