"""`graveyard memory`. Flags, JSON and exit codes extend those of memory-graveyard 0.3."""

import json
import math
from collections.abc import Callable, Iterable
from typing import Any, get_args

import click

from graveyard.api import Host, printable
from graveyard_memory import render, tools
from graveyard_memory.audit import audit
from graveyard_memory.backups import exclusively
from graveyard_memory.folder import Folder
from graveyard_memory.index import MOST_LINES
from graveyard_memory.locate import locate
from graveyard_memory.plan import Extra, plan_prune
from graveyard_memory.prune import apply_plan
from graveyard_memory.restore import restore
from graveyard_memory.survey import Category, Survey
from graveyard_memory.timestamps import MOST_DAYS

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

_SHARED_FLAGS = (
    *("--project", "--days", "--only", "--truncation-cutoff", "--stale-days", "--cold-days"),
    *("--include", "--exclude", "--apply"),
)


def _note_idle(ctx: click.Context, param: click.Parameter, value: object) -> None:
    if value:
        click.echo(f"Note: {param.opts[0]} has no effect on {ctx.info_name}.", err=True)


class _MemoryGroup(click.Group):
    """Runs `audit` when no command is named, and accepts flags before the command."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = (param for command in self.commands.values() for param in command.params)
        valued = {o.opts[0] for o in options if isinstance(o, click.Option) and not o.is_flag}
        for at, (before, word) in enumerate(zip(["", *args], args, strict=False)):
            if not word.startswith("-") and before not in valued:
                return super().parse_args(ctx, [word, *args[:at], *args[at + 1 :]])
        wants_help = any(word in ctx.help_option_names for word in args[:1])
        return super().parse_args(ctx, args if wants_help else ["audit", *args])

    def add_command(self, cmd: click.Command, name: str | None = None) -> None:
        """memory-graveyard takes any of its flags with any command, and scripts rely on that."""
        own = {flag for param in cmd.params for flag in param.opts}
        for flag in (flag for flag in _SHARED_FLAGS if flag not in own and cmd.name != "restore"):
            idle: dict[str, Any] = {"hidden": True, "expose_value": False, "callback": _note_idle}
            cmd.params.append(click.Option([flag], is_flag=(flag == "--apply") or None, **idle))
        super().add_command(cmd, name)

    def invoke(self, ctx: click.Context) -> Any:
        with tools.plain_errors():
            return super().invoke(ctx)


def _number(flag: str, default: int, help_: str, least: int = 0) -> Decorator:
    def whole(ctx: click.Context, param: click.Parameter, value: float) -> int:
        if not value > least - 1:  # Nor is NaN.
            raise click.BadParameter(f"It must be {least} or more, not {value:g}.")
        return math.ceil(min(value, MOST_DAYS))

    return click.option(
        flag,
        type=float,
        default=default,
        callback=whole,
        show_default=True,
        metavar="N",
        help=help_,
    )


def _choices(flag: str, choices: tuple[str, ...], help_: str) -> Decorator:
    """An option that may be repeated, or given values with commas between them."""

    def split(ctx: click.Context, param: click.Parameter, values: tuple[str, ...]) -> list[str]:
        words = (word.strip() for value in values for word in value.split(","))
        return [click.Choice(choices).convert(word, param, ctx) for word in words]

    return click.option(flag, multiple=True, callback=split, metavar="|".join(choices), help=help_)


def _common(command: Callable[..., Any]) -> Callable[..., Any]:
    options: tuple[Decorator, ...] = (
        click.option("--no-animate", is_flag=True, hidden=True, expose_value=False),
        click.option("--json", "as_json", is_flag=True, help="Print JSON."),
        click.option(
            "--claude-dir",
            metavar="PATH",
            help="Claude Code's folder.  [default: CLAUDE_CONFIG_DIR, else ~/.claude]",
        ),
    )
    for option in options:
        command = option(command)
    return command


_project = click.option("--project", metavar="PATH", help="The project. [default: the current one]")
_days = _number("--days", tools.WINDOW_DAYS, "How many days of transcripts count.", least=1)
_cutoff = _number(
    "--truncation-cutoff", MOST_LINES, "How many lines of MEMORY.md Claude Code loads."
)


def _show(as_json: bool, data: object, lines: Iterable[str], notes: Iterable[str] = ()) -> None:
    click.echo(json.dumps(data, indent=2) if as_json else "\n".join(lines))
    for note in notes:
        click.echo(f"Note: {printable(note)}", err=True)


@click.group(cls=_MemoryGroup)
def memory() -> None:
    """Audit, lint and prune Claude Code memories. With no command, audit."""


@memory.command("audit")
@_project
@_days
@_choices("--only", get_args(Category), "Show only these kinds of entry.")
@_cutoff
@_common
def audit_command(
    project: str | None,
    days: int,
    only: list[Category],
    truncation_cutoff: int,
    claude_dir: str | None,
    as_json: bool,
) -> None:
    """Show which memories Claude Code has used.

    An entry is active if it was used, dead if it was not, and missing if it was used but
    MEMORY.md does not list it. It is hallucinated if Claude tried to read it and it does not exist.
    """
    report = audit(Survey(Folder(locate(project, claude_dir)), days), only, truncation_cutoff)
    _show(as_json, report.model_dump(), render.audit(report), report.notes)


@memory.command("lint")
@_project
@_number("--stale-days", tools.STALE_DAYS, "The age at which a dated project entry is stale.")
@_cutoff
@_common
@click.pass_context
def lint_command(ctx: click.Context, /, as_json: bool, **options: Any) -> None:
    """Check MEMORY.md and the entries. Exits 1 on any error or warning."""
    report = tools.memory_lint(ctx.obj, **options)
    _show(as_json, report.model_dump(), render.lint(report), report.notes)
    ctx.exit(0 if report.summary.ok else 1)


@memory.command("prune")
@_project
@_days
@_choices(
    "--include",
    get_args(Extra),
    "Also remove unused files that MEMORY.md does not list, or its links to absent files.",
)
@click.option("--exclude", multiple=True, metavar="ENTRY", help="Keep this name or wildcard.")
@click.option("--apply", is_flag=True, help="Back up and remove. Without it, nothing changes.")
@_cutoff
@_common
@click.pass_context
def prune_command(
    ctx: click.Context,
    /,
    project: str | None,
    days: int,
    include: list[Extra],
    exclude: tuple[str, ...],
    apply: bool,
    truncation_cutoff: int,
    claude_dir: str | None,
    as_json: bool,
) -> None:
    """List dead entries and links to hallucinated ones. With --apply, remove them."""
    folder = Folder(locate(project, claude_dir))
    report = plan_prune(Survey(folder, days), include, exclude, truncation_cutoff)
    if apply:
        with exclusively(ctx.obj.home):
            report = apply_plan(folder, report)
    _show(as_json, report.model_dump(), render.prune(report), report.notes)
    ctx.exit(1 if report.failed else 0)


@memory.command("restore")
@click.argument("backup", required=False)
@_project
@_common
@click.pass_context
def restore_command(
    ctx: click.Context,
    /,
    backup: str | None,
    project: str | None,
    claude_dir: str | None,
    as_json: bool,
) -> None:
    """Undo a prune, by default the latest that has not been undone."""
    with exclusively(ctx.obj.home):
        report = restore(Folder(locate(project, claude_dir)), backup)
    _show(as_json, report.model_dump(), render.restore(report))
    ctx.exit(1 if report.failed else 0)


@memory.command("projects")
@_number("--cold-days", tools.COLD_DAYS, "Days without a write, a read or a session.")
@_common
@click.pass_obj
def projects_command(host: Host, /, cold_days: int, claude_dir: str | None, as_json: bool) -> None:
    """List memory folders that have gone unused, beside each project's verdict."""
    report = tools.memory_projects(host, cold_days, claude_dir)
    _show(as_json, report.model_dump()["projects"], render.projects(report), report.notes)
