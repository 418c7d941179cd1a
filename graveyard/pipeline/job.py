"""What a worker is asked for, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial

from graveyard.code.workers import Announce, Handler
from graveyard.model.base import Model
from graveyard.model.evidence import Evidence
from graveyard.pipeline.citations import Citable
from graveyard.pipeline.guard import Step
from graveyard.pipeline.toolkit import Setup, Toolkit
from graveyard.registry.plugins import Registry
from graveyard.registry.schema import RepoSettings
from graveyard.repo.git import Git
from graveyard.repo.refs import Refs
from graveyard.repo.snapshot import CommitSnapshot, DiskSnapshot, Snapshot


@dataclass(frozen=True)
class Job:
    """One repository or folder. Without `refs`, its files are read from disk."""

    git: Git
    refs: Refs | None
    owner: RepoSettings
    commit: str | None = None
    files_only: bool = False
    skips: Mapping[Step, str] = field(default_factory=dict)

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
    from graveyard.pipeline.gather import handle

    return partial(handle, toolkit, announce)


def start_worker(setup: Setup, announce: Announce) -> Handler:
    """What a new process does first."""
    return handler(Toolkit(setup, Registry(setup.disabled_plugins)), announce)
