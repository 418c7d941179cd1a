"""What commands, tools and engines may ask of the host."""

from collections.abc import Mapping, Sequence, Set
from contextlib import AbstractContextManager
from datetime import date
from pathlib import Path
from typing import Protocol, TypeVar

from graveyard.model.base import Confidence, Settings
from graveyard.model.component import Component
from graveyard.model.evidence import EvidenceReport, Pin, PinnedRepo
from graveyard.model.project import Project, UnmaskedFile
from graveyard.model.provider import ModelClient
from graveyard.model.run import Run
from graveyard.model.verdict import Completeness, RepoFindings, Verdict

ComponentT = TypeVar("ComponentT", bound=Component)
SettingsT = TypeVar("SettingsT", bound=Settings)


class Host(Protocol):
    """What commands, tools and engines may ask of Graveyard.

    It is safe to use from several threads. Bad input raises `GraveyardError`.
    """

    @property
    def home(self) -> Path:
        """`GRAVEYARD_HOME`. It may not exist yet."""

    @property
    def version(self) -> str:
        """Graveyard's version."""

    def discover(self, path: Path) -> Sequence[Path]:
        """The repositories in or under a folder. Runs no program."""

    def tracked(self, path: Path) -> Set[str]:
        """The paths in a repository's index or HEAD, as they are spelled on disk, and unmasked."""

    def mark_archived(self, path: Path) -> None:
        """Once this repository is gone, comparisons of runs call it archived, not removed."""

    def open(self, path: Path, commit: str | None = None) -> AbstractContextManager[Project]:
        """A folder or file as it is on disk, git or not; or a repository at a commit."""

    def originals(
        self, path: Path, commit: str
    ) -> AbstractContextManager[Mapping[str, UnmaskedFile]]:
        """A commit's files unmasked, by the paths of `Project.files`. Only for copying them."""

    def evidence(self, path: Path) -> EvidenceReport:
        """The evidence of every repository in or under a folder."""

    def scan(self, path: Path, as_of: date | None = None, engine: str | None = None) -> Run:
        """A scan, not saved. It is offline unless `engine` names one, as `--engine` does."""

    def completeness(self, findings: RepoFindings) -> tuple[Completeness, Confidence]:
        """How complete the findings are, and the highest confidence that they allow."""

    def check(self, verdict: Verdict) -> Verdict:
        """The verdict without citations that git cannot show, or reasons left with no citation."""

    def reconcile(self, verdict: Verdict, offline: Run) -> Verdict:
        """A verdict from another judge, given the facts and urgent steps of the offline run."""

    def render(self, run: Run, reporter: str) -> str:
        """A run in one reporter's format."""

    def save(self, run: Run, root: Path | None = None) -> Run:
        """Write a run folder, by default in the run store."""

    def runs(self) -> Sequence[str]:
        """The ids of the saved runs, newest first."""

    def run(self, run_id: str = "latest") -> Run:
        """A saved run, with today's pins. Its audits are read when they are asked for."""

    def last_verdict(self, repo: str) -> tuple[Run, Verdict] | None:
        """The newest saved verdict of a repository, given by name, id or path."""

    def pins(self) -> Sequence[PinnedRepo]:
        """The pins of `graveyard pin`, and those that the last run found in a configuration."""

    def pin(self, path: Path, pin: Pin | None) -> PinnedRepo | None:
        """Store a repository's pin, or clear it with None. Gives the pin that then holds."""

    def provider(self, name: str, **overrides: object) -> ModelClient:
        """A client, from the provider's settings with any given ones on top."""

    def prompt(self, name: str) -> str:
        """`prompts/<name>.md`: the user's under `home`, or else the shipped one."""

    def components(self, kind: type[ComponentT]) -> Sequence[ComponentT]:
        """Everything of one kind that the plugins provide, by name."""

    def settings(self, model: type[SettingsT]) -> SettingsT:
        """The user's values for a settings model that some component declares."""

    def mask(self, text: str) -> str:
        """Text from outside a repository, with its secrets masked."""
