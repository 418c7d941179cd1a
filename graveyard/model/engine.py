"""What an engine is given, and what it gives back."""

from collections.abc import Callable
from dataclasses import dataclass

from pydantic import Field

from graveyard.model.base import Model, Problem
from graveyard.model.host import Host
from graveyard.model.run import Run, Usage
from graveyard.model.verdict import AgentFindings, Verdict


@dataclass(frozen=True)
class EngineJob:
    """The whole offline run, and the flags that concern engines."""

    engine: str
    run: Run
    host: Host
    notify: Callable[[str], None]
    """Shows the user one line of progress."""
    skip_verify: bool = False
    max_cost: float | None = None
    """In US dollars."""
    refresh: bool = False
    """Ask again, even where an earlier reply is stored."""
    dry_run: bool = False
    """Send nothing, and return a `preview`."""
    only_unsure: bool | None = None
    read_code: bool | None = None
    """None, as for `only_unsure` and `max_cost`, leaves it to the engine's settings."""


class EngineResult(Model):
    """What an engine returns. A repository without a verdict here keeps its offline one."""

    verdicts: tuple[Verdict, ...] = ()
    findings: dict[str, tuple[AgentFindings, ...]] = Field(
        default_factory=dict, description="The engine's own agents, by verdict id."
    )
    usage: Usage = Field(default_factory=Usage)
    models: dict[str, str] = Field(default_factory=dict)
    """The id of the model used for each role."""
    problems: tuple[Problem, ...] = ()
    preview: str = Field(default="", description="In a dry run, what would be sent.")
    aborted: str | None = Field(default=None, description="Why it stopped; the rest is saved.")
