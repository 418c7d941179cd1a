"""The read-only commands, as MCP tools."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from pydantic import Field

from graveyard.api import GraveyardError, Host
from graveyard_memory.audit import AuditReport, audit
from graveyard_memory.folder import Folder
from graveyard_memory.index import MOST_LINES
from graveyard_memory.lint import LintReport, lint
from graveyard_memory.locate import find_claude_dir, locate
from graveyard_memory.plan import Extra, PruneReport, plan_prune
from graveyard_memory.projects import ProjectsReport, sweep
from graveyard_memory.survey import Category, Survey

WINDOW_DAYS = 30
STALE_DAYS = 30
COLD_DAYS = 90

Project = Annotated[
    str | None, Field(description="The project's path. By default, the server's working folder.")
]
ClaudeDir = Annotated[str | None, Field(description="By default CLAUDE_CONFIG_DIR, or ~/.claude.")]
Days = Annotated[int, Field(ge=1, description="How many days of transcripts count.")]


@contextmanager
def plain_errors() -> Iterator[None]:
    """Turns a failure of the disk into a message for the user."""
    try:
        yield
    except OSError as error:
        raise GraveyardError(
            f"Could not use {error.filename or 'the memory folder'}: {error.strerror or error}."
            " Put that right, and run the command again."
        ) from error


@plain_errors()
def memory_audit(
    host: Host,
    project: Project = None,
    days: Days = WINDOW_DAYS,
    only: Category | None = None,
    claude_dir: ClaudeDir = None,
) -> AuditReport:
    """Sort a project's Claude Code memories into active, dead, missing and hallucinated.

    A dead row with `keptBecause` is only unproven: do not delete it.
    """
    return audit(Survey(Folder(locate(project, claude_dir)), days), [only] if only else [])


@plain_errors()
def memory_lint(
    host: Host,
    project: Project = None,
    stale_days: Annotated[int, Field(ge=1, description="When a dated note is old.")] = STALE_DAYS,
    truncation_cutoff: Annotated[int, Field(ge=1, description="Lines loaded.")] = MOST_LINES,
    claude_dir: ClaudeDir = None,
) -> LintReport:
    """Check for broken pointers, orphans, entries past the cutoff, size and stale notes."""
    return lint(Folder(locate(project, claude_dir)), stale_days, truncation_cutoff)


@plain_errors()
def memory_prune_plan(
    host: Host,
    project: Project = None,
    days: Days = WINDOW_DAYS,
    include: tuple[Extra, ...] = (),
    exclude: Annotated[tuple[str, ...], Field(description="Entries to protect.")] = (),
    claude_dir: ClaudeDir = None,
) -> PruneReport:
    """What `graveyard memory prune --apply` would remove, and why it would keep the rest."""
    return plan_prune(Survey(Folder(locate(project, claude_dir)), days), include, exclude)


@plain_errors()
def memory_projects(
    host: Host,
    cold_days: Annotated[int, Field(ge=1, description="Idle days until cold.")] = COLD_DAYS,
    claude_dir: ClaudeDir = None,
) -> ProjectsReport:
    """List every project's memory folder, cold ones first, with the project's latest verdict."""
    return sweep(host, find_claude_dir(claude_dir), cold_days)
