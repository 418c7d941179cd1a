"""The read-only view of one project that extractors and detectors get."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from graveyard.model.base import Citation, Role
from graveyard.model.code import Outline
from graveyard.model.facts.bundle import Facts
from graveyard.model.history import History
from graveyard.model.resolver import ImportGraph


class TreeFile(NamedTuple):
    """One tracked file. `lines` is 0 for a file that was sorted by its path alone."""

    path: str
    role: Role
    reason: str
    """Why it has that role, such as `virtual environment`. Empty for own code."""
    language: str | None
    """The display name."""
    lines: int
    size: int
    blob: str
    """Equal for files with equal content."""


class Secret(NamedTuple):
    """Where the host's scanner masked a value. `rule` is the id of the pattern's rule."""

    path: str
    line: int
    rule: str


class UnmaskedFile(NamedTuple):
    """A committed file from `Host.originals`. Even its name is unmasked: never show any of it."""

    name: str
    """Its path in the repository, as the file system spells it. It may be any path at all."""
    content: bytes
    """For a link, where it points."""
    mode: int
    """As git has it, for the `stat` module: a file, an executable or a link."""


class Project(Protocol):
    """A project at one commit. All text has its secrets masked and its lines kept."""

    @property
    def commit(self) -> str | None:
        """The audited commit. None for a folder read from disk."""

    @property
    def files(self) -> Mapping[str, TreeFile]:
        """Every tracked file, by path, in order."""

    @property
    def own_files(self) -> Sequence[TreeFile]:
        """The owner's own source and tests."""

    @property
    def outlines(self) -> Mapping[str, Outline]:
        """By path, for each own file that was parsed."""

    @property
    def graph(self) -> ImportGraph:
        """The imports of the own files."""

    @property
    def history(self) -> History:
        """Empty for a folder that is no repository."""

    @property
    def secrets(self) -> Sequence[Secret]:
        """The places of secrets, less those that the owner silenced."""

    @property
    def facts(self) -> Facts:
        """What the extractors have recorded so far."""

    def read(self, path: str) -> str | None:
        """A file's text. None if it is absent, binary, a link, too large or unreadable."""

    def cite(self, path: str | None = None, line: int | None = None) -> Citation:
        """A citation in the audited commit."""

    def note(self, path: str | None, message: str) -> None:
        """Tell the user what could not be read, such as a manifest that does not parse."""
