"""`graveyard scan`."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import click
from rich.console import Console

from graveyard.cli.main import config_option, debug_option, disable_plugin_option, with_flags
from graveyard.cli.scan_output import print_evidence, print_problems, print_verdicts, timing_line
from graveyard.cli.terminal import console, plain
from graveyard.model.base import Problem
from graveyard.model.disk import real_path
from graveyard.model.errors import GraveyardError, UsageError
from graveyard.model.specs import Lookup
from graveyard.model.text import plural, printable
from graveyard.pipeline.host import Graveyard
from graveyard.pipeline.s1_repos.choosing import Selection
from graveyard.pipeline.s5_evidence.collector import Collected
from graveyard.pipeline.s6_context.lookups import Lookups
from graveyard.pipeline.s8_engine.asking import EngineRequest
from graveyard.pipeline.s8_engine.choice import EngineChoice, choose_engine
from graveyard.pipeline.scan import Scan
from graveyard.store.runs import to_json

INCOMPLETE = 3
_HOST_FLAGS = ("config", "disabled_plugins", "fusion", "jobs", "output_dir", "rules")
_FOLDER = click.Path(path_type=Path, readable=False)


@dataclass(frozen=True)
class _Flags:
    as_json: bool
    verbose: bool
    preprocess_only: bool
    no_persist: bool
    as_of: datetime | None
    skip_verify: bool
    github: bool | None
    engine: str | None
    max_cost: float | None
    refresh: bool
    dry_run: bool
    only_unsure: bool | None
    read_code: bool | None


@click.command("scan")
@click.argument("path", type=_FOLDER, default=".")
@click.option(
    "--include",
    multiple=True,
    metavar="TEXT",
    help="Scan only repositories with this in their name. Repeatable.",
)
@click.option(
    "--exclude",
    multiple=True,
    metavar="TEXT",
    help="Skip repositories with this in their name. Repeatable.",
)
@click.option(
    "--max-repos", type=click.IntRange(1), metavar="N", help="Scan only the first N, by name."
)
@click.option(
    "--as-of",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="DATE",
    help="Treat this day as today (YYYY-MM-DD).",
)
@click.option(
    "--github/--no-github",
    default=None,
    help="Ask GitHub for stars, releases, and stale issues and pull requests.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON. The run is still saved.")
@click.option("--verbose", is_flag=True, help="Show the time and counts of each repository.")
@click.option("--preprocess-only", is_flag=True, help="Gather evidence; judge and save nothing.")
@click.option("--skip-verify", is_flag=True, help="Skip the step that double-checks each verdict.")
@click.option("--output-dir", type=_FOLDER, metavar="DIR", help="Save the run under DIR/runs.")
@click.option("--no-persist", is_flag=True, help="Do not save the run.")
@click.option(
    "--rules", multiple=True, type=_FOLDER, metavar="DIR", help="Add a rule pack. Repeatable."
)
@click.option("--fusion", metavar="NAME", help="Use a plugin's way of deciding verdicts.")
@click.option(
    "--engine",
    metavar="NAME",
    help="What gives the verdicts: rules (offline), anthropic, ollama, lm-studio or "
    "openai-compatible.",
)
@click.option(
    "--max-cost",
    type=click.FloatRange(0),
    metavar="USD",
    help="The most that a model engine may spend.  [default: 10]",
)
@click.option(
    "--only-unsure/--no-only-unsure",
    default=None,
    help="Ask the model only where offline confidence is not high.",
)
@click.option(
    "--read-code/--no-read-code", default=None, help="Send the model excerpts of the source too."
)
@click.option("--dry-run", is_flag=True, help="Show what a model would be sent, and the cost.")
@click.option("--refresh", is_flag=True, help="Ask the model again, even about unchanged projects.")
@click.option("--jobs", type=click.IntRange(1), metavar="N", help="Use this many worker processes.")
@click.option("--no-cache", is_flag=True, help="Neither read nor write the cache.")
@config_option
@disable_plugin_option
@debug_option
@click.pass_context
def command(context: click.Context, /, path: Path, **given: Any) -> None:
    """Give each git repository in or under PATH a verdict. PATH defaults to this folder."""
    host = with_flags(
        **{name: given.pop(name) for name in _HOST_FLAGS},
        use_cache=False if given.pop("no_cache") else None,
    )
    selection = Selection(given.pop("include"), given.pop("exclude"), given.pop("max_repos"))
    out = console()
    # What a plugin prints must not end up among the results.
    with redirect_stdout(sys.stderr):
        scan = Scan(host.toolkit, real_path(path), selection)
        flags = _Flags(**given)
        problems = (_preprocess if flags.preprocess_only else _judge)(host, scan, flags, out)
    context.exit(INCOMPLETE if any(problem.failure for problem in problems) else 0)


def _preprocess(host: Graveyard, scan: Scan, flags: _Flags, out: Console) -> Sequence[Problem]:
    if flags.github:
        raise UsageError("GitHub's answers are no part of the evidence. Leave out --github.")
    _collect(host, scan, flags)
    report = scan.evidence()
    if flags.as_json:
        click.echo(to_json(report), out.file)
    else:
        print_evidence(out, report)
    print_problems(console(stderr=True), report.problems)
    return report.problems


def _judge(host: Graveyard, scan: Scan, flags: _Flags, out: Console) -> Sequence[Problem]:
    host.fusion  # noqa: B018 - a wrong name is refused before any work
    err, engine = console(stderr=True), _engine(host, flags)

    def notify(line: str) -> None:
        err.print(plain(line), soft_wrap=True)

    saves = not (flags.no_persist or flags.dry_run)
    if saves:
        host.store.check_writable()
    if flags.github:
        host.registry.get(Lookup, "github")  # Its plugin may be off.
    lookups = Lookups({"github": flags.github}, notify)
    err.print(plain(f"Engine: {engine.name} ({engine.why}).", "dim"), soft_wrap=True)
    _collect(host, scan, flags)
    as_of = flags.as_of and flags.as_of.date()
    request = EngineRequest(
        engine,
        notify,
        max_cost=flags.max_cost,
        refresh=flags.refresh,
        dry_run=flags.dry_run,
        only_unsure=flags.only_unsure,
        read_code=flags.read_code,
    )
    run, result = host.judge(scan, as_of, request, verify=not flags.skip_verify, lookups=lookups)
    if flags.dry_run:
        click.echo("\n".join(map(printable, result.preview.split("\n"))), out.file)
        print_problems(err, run.report.problems)
        return run.report.problems
    try:
        run = host.save(run) if saves else host.store.with_changes(run)
    finally:
        # A full disk must not cost the user the results too.
        if flags.as_json:
            click.echo(to_json(run.report), out.file)
        else:
            leaking = {id_ for id_, audit in run.audits.items() if audit.evidence.credentials}
            print_verdicts(out, run.report, leaking)
    print_problems(err, run.report.problems)
    for report in sorted(run.folder.glob("*.*"), reverse=True) if run.folder else ():
        if report.suffix != ".json":
            err.print(plain(f"Saved {report}"), soft_wrap=True)
    if run.folder and not flags.as_json:
        err.print(plain("For the whole story of one, run `graveyard explain NAME`."))
    if result.aborted:
        raise GraveyardError(result.aborted)
    return run.report.problems


def _engine(host: Graveyard, flags: _Flags) -> EngineChoice:
    if flags.dry_run and flags.as_json:
        raise UsageError("--dry-run prints the requests as text. Leave out --json.")
    engine = choose_engine(host.registry, flags.engine, host.config.host.engine)
    if flags.dry_run and engine.spec is None:
        if flags.engine:
            raise UsageError("The rules engine sends nothing, so --dry-run needs another --engine.")
        return choose_engine(host.registry, None, "auto", assume_key=True)
    if engine.spec is None and (flags.only_unsure or flags.read_code):
        flag = "--only-unsure" if flags.only_unsure else "--read-code"
        raise UsageError(
            f"{flag} needs a model, and the engine is {engine.name} ({engine.why}). "
            "Set ANTHROPIC_API_KEY, or choose one with --engine."
        )
    return engine


def _collect(host: Graveyard, scan: Scan, flags: _Flags) -> None:
    err, total, done = console(stderr=True), len(scan.found.paths), []
    if not err.is_terminal:
        err.print(f"Reading {plural(total, 'repository', 'repositories')}.")
    spinner = "dots" if err.encoding.startswith("utf") else "line"
    with (
        host.workers() as workers,
        err.status(f"Reading {total} repositories", spinner=spinner) as status,
    ):

        def on_done(repo: Collected) -> None:
            done.append(repo.evidence.profile.name)
            status.update(plain(f"Read {len(done)} of {total}: {done[-1]}"))
            if flags.verbose:
                err.print(timing_line(repo.evidence, repo.seconds), soft_wrap=True)

        scan.collect(workers, on_done)
