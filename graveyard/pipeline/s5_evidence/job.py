"""What a worker is asked for, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from graveyard.code.workers import Announce, Handler
from graveyard.model.base import Model
from graveyard.model.check import Source
from graveyard.model.evidence import Evidence
from graveyard.pipeline.shared.citations import Citable
from graveyard.pipeline.shared.guard import Step
from graveyard.pipeline.shared.toolkit import Setup, Toolkit
from graveyard.registry.plugins import Registry
from graveyard.registry.schema import RepoSettings
from graveyard.repo.git import Git
from graveyard.repo.refs import Refs
from graveyard.repo.snapshot import CommitSnapshot, DiskSnapshot, Snapshot


@dataclass(frozen=True)
class Question:
    """What `check` asks about one project."""

    source: Source
    paths: frozenset[str] = frozenset()
    """The files and folders whose smells are wanted. With none, all are."""
    since: str | None = None
    """The commit whose smells are not wanted."""
    ignore_file: Path | None = None
    with_lesser: bool = False

    @property
    def wants_lesser(self) -> bool:
        """Whoever asks about certain files, or about a change, is at work on them."""
        return self.with_lesser or bool(self.paths or self.since) or self.source == "index"

    def naming(self, path: str) -> set[str]:
        """Those of the paths that are this file, or a folder that it is in."""
        parts = path.split("/")
        return {"/".join(parts[:depth]) for depth in range(1, len(parts) + 1)} & self.paths

    def wants(self, path: str | None) -> bool:
        """What a whole project lacks has no path, and is no one file's fault."""
        return not self.paths or bool(path and self.naming(path))


@dataclass(frozen=True)
class Job:
    """One repository or folder. Without `refs`, its files are read from disk."""

    git: Git
    refs: Refs | None
    owner: RepoSettings
    commit: str | None = None
    files_only: bool = False
    skips: Mapping[Step, str] = field(default_factory=dict)
    question: Question | None = None

    def snapshot(self, commit: str | None) -> Snapshot:
        """The files of a commit, or those on disk."""
        if self.refs is None or commit is None:
            return DiskSnapshot(self.git)
        return CommitSnapshot(self.git, commit, is_partial=self.refs.is_partial)


class Gathered(Model):
    """A repository's evidence, as it is cached."""

    evidence: Evidence
    citable: Citable = Citable()


def handler(toolkit: Toolkit, announce: Announce) -> Handler:
    """What does a job. Importing it is left until now, because a rescan never needs it."""
    from graveyard.pipeline.check.files import inspect
    from graveyard.pipeline.s5_evidence.assembly import handle

    return lambda job: (inspect if job.question else handle)(toolkit, announce, job)


def start_worker(setup: Setup, announce: Announce) -> Handler:
    """What a new process does first."""
    return handler(Toolkit(setup, Registry(setup.disabled_plugins)), announce)
