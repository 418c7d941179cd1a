"""Audits which Claude Code memories are really used, and prunes the rest reversibly."""

from collections.abc import Iterator

from graveyard.api import Command, Tool, hookimpl

_TOOLS = (
    ("memory_audit", "Audit memories", "Which of a project's Claude Code memories are used."),
    ("memory_lint", "Lint the memory index", "Static checks of a project's memory folder."),
    ("memory_prune_plan", "Plan a memory prune", "What a prune would remove. Changes nothing."),
    ("memory_projects", "Find cold memory folders", "Every memory folder, with its verdict."),
)


@hookimpl
def graveyard_commands() -> Iterator[Command]:
    yield Command(
        name="memory",
        summary="Audit, lint and prune Claude Code memories.",
        run="graveyard_memory.cli:memory",
    )


@hookimpl
def graveyard_tools() -> Iterator[Tool]:
    for name, title, summary in _TOOLS:
        yield Tool(name=name, title=title, summary=summary, run=f"graveyard_memory.tools:{name}")
