"""The specs that hooks yield. The host does all the calling."""

from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Literal

from graveyard.model.base import Confidence, Severity, VerdictName
from graveyard.model.component import Component, Ref


@dataclass(frozen=True, kw_only=True)
class Extractor(Component):
    """Records facts and judges nothing: `run(Project)` returns a pydantic model."""

    kind: ClassVar[str] = "extractor"

    run: Ref
    stored_in: str | None = None
    """Another extractor, among whose facts the fields that it sets are stored. If either of the
    two fails, those facts are missing as a whole."""


@dataclass(frozen=True, kw_only=True)
class Detector(Component):
    """Reports smells: `run(ParsedFile)` or `run(Project)` yields `Hit`s. Name it `plugin/name`."""

    kind: ClassVar[str] = "detector"

    run: Ref
    scope: Literal["file", "repository", "publish"] = "repository"
    """With `file`, `run` gets each `ParsedFile`, and with `repository`, the `Project`. `publish`
    runs only in `check --publish`, on a `Project` with no outlines, facts or history."""
    prepare: Ref | None = None
    """For a `repository` detector's slow work on each file. `prepare(ParsedFile)` gives a JSON
    value or None. It runs on any core and is cached. `Project.prepared` has the values."""
    why: str = ""
    """Why the smell matters, in a sentence."""
    fix: str = ""
    """What to do about it, in a sentence."""
    severity: Severity = "medium"
    confidence: Confidence = "medium"
    supports: tuple[VerdictName, ...] = ()
    """The verdicts that its smells argue for."""
    opposes: tuple[VerdictName, ...] = ()
    """The verdicts that its smells argue against."""


@dataclass(frozen=True, kw_only=True)
class SmellFilter(Component):
    """Holds back smells that are not worth the owner's time. They are counted, and not listed.

    `run(Project, smells)` yields each such smell with a short reason, such as "in unused code".
    """

    kind: ClassVar[str] = "smell-filter"

    run: Ref


@dataclass(frozen=True, kw_only=True)
class RulePack(Component):
    """A folder of YAML rules."""

    kind: ClassVar[str] = "rule-pack"

    path: Path
    """The folder that holds `pack.yaml`."""


@dataclass(frozen=True, kw_only=True)
class Lookup(Component):
    """Asks a service about the remotes, if told to: `run(LookupJob)` returns a `LookupResult`."""

    kind: ClassVar[str] = "lookup"

    run: Ref


@dataclass(frozen=True, kw_only=True)
class Agent(Component):
    """Argues for verdicts: `run(Case)` yields a `Finding` for each thing that it sees, or none."""

    kind: ClassVar[str] = "agent"

    run: Ref
    signals: str | None = None
    """`"module:attr"` of a sequence of its `Signal`s, to check the ids in the user's weights."""
    needs_github: bool = False
    """It is asked only where `Case.github` is set, and is otherwise not even listed."""


@dataclass(frozen=True, kw_only=True)
class Fusion(Component):
    """Decides: `run(Case, RepoFindings)` returns a `Decision`."""

    kind: ClassVar[str] = "fusion"

    run: Ref
    review: Ref | None = None
    """`review(ids)` yields warnings about its settings. `ids` has each agent's finding ids, or
    None for an agent that declares none."""


@dataclass(frozen=True, kw_only=True)
class Verifier(Component):
    """Attacks a decision: `run(Case, RepoFindings, Decision)` returns a `Verification`."""

    kind: ClassVar[str] = "verifier"

    run: Ref


@dataclass(frozen=True, kw_only=True)
class Engine(Component):
    """Judges a whole run again: `run(EngineJob)` returns an `EngineResult`."""

    kind: ClassVar[str] = "engine"

    run: Ref
    default_when_set: tuple[str, ...] = ()
    """It is the default engine when one of these environment variables is not blank."""
    serves_providers: bool = False
    """It also runs when `--engine` names a provider that has no engine of its own."""


@dataclass(frozen=True, kw_only=True)
class Provider(Component):
    """A model back end: `run()` returns a `ModelClient`."""

    kind: ClassVar[str] = "provider"

    run: Ref


@dataclass(frozen=True, kw_only=True)
class Reporter(Component):
    """A format: `run(Run)` returns text."""

    kind: ClassVar[str] = "reporter"

    run: Ref
    filename: str
    """The name of its file in a run's folder."""
    in_every_run: bool = False
    """Whether each run folder gets this file."""
    run_on_check: Ref | None = None
    """Turns a `CheckReport` into text, which offers the format to `check --format`."""


@dataclass(frozen=True, kw_only=True)
class Command(Component):
    """A subcommand: `run` is a click command, whose context object is the `Host`."""

    kind: ClassVar[str] = "command"

    run: Ref


@dataclass(frozen=True, kw_only=True)
class Tool(Component):
    """An MCP tool: `run(Host, <typed arguments>)` returns a pydantic model."""

    kind: ClassVar[str] = "tool"

    run: Ref
    title: str
    """Its name as a client shows it. The three flags below are MCP's hints about a tool."""
    read_only: bool = True
    idempotent: bool = True
    destructive: bool = False
