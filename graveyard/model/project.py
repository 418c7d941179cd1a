"""The read-only view of one project that extractors and detectors get, and its import graph."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple, Protocol

from graveyard.model.base import Citation, Role
from graveyard.model.code import Import, Outline
from graveyard.model.facts.bundle import Facts
from graveyard.model.history import History
from graveyard.model.links import Link, Resolution


class TreeFile(NamedTuple):
    """One tracked file. `lines` is 0 if its path alone gave its role, so that it was not opened."""

    path: str
    role: Role
    reason: str
    """Why it has that role, such as `virtual environment`. Empty for own code."""
    language: str | None
    """The display name."""
    lines: int
    size: int
    """In bytes."""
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
    """One project's files, history and facts. Credentials are masked, and line numbers are kept."""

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

    def prepared(self, detector: str, path: str) -> Any:
        """What that detector's `prepare` gave for a file. None if it gave nothing, or is off."""

    def cite(self, path: str | None = None, line: int | None = None) -> Citation:
        """A citation in the audited commit."""

    def note(self, path: str | None, message: str) -> None:
        """Tell the user what could not be read, such as a manifest that does not parse."""


class Resolver:
    """Finds what a language's imports refer to. Subclass it, and override `resolve`.

    One is made for each project. The other methods let more detectors work for the language, and by
    default claim nothing.
    """

    ecosystem: ClassVar[str | None] = None
    """Of the manifests that declare this language's packages."""

    def __init__(self, project: Project) -> None:
        self.project = project

    def resolve(self, path: str, imported: Import) -> Resolution:
        """What one import in the file at `path` stands for."""
        return Resolution("unknown")

    def neighbours(self, path: str) -> Iterable[str]:
        """The files that it uses with no import that names them, as within a Go package."""
        return ()

    def needs(self, path: str) -> Iterable[str]:
        """The files that a copy of this one needs besides its imports, such as a test's
        fixtures."""
        return self.neighbours(path)

    def main_line(self, path: str) -> int | None:
        """The line at which a program starts, if the file is one."""
        return None

    def needs_importer(self, path: str) -> bool:
        """True if this file is dead code unless something imports it: no tool or framework does."""
        return False

    def undeclared(self, link: Link, declared: Collection[str]) -> bool:
        """Whether it is certain that no declared package supplies an `external` import."""
        return False

    def loaded_before(self, path: str) -> Sequence[str]:
        """The files that importing this one loads first, such as the packages above it."""
        return ()

    def breaks_in_cycle(self, cycle: Sequence[Link]) -> bool:
        """Whether this cycle of imports fails at its last link, when it is entered at its first."""
        return False


@dataclass(frozen=True)
class ImportGraph:
    """Every import of the own code. The mappings are by path, and have every own file."""

    links: Sequence[Link]
    """Every import, resolved or not."""
    imports: Mapping[str, frozenset[str]]
    """The files that each file imports."""
    importers: Mapping[str, frozenset[str]]
    """The files that import each file."""
    resolvers: Mapping[str, Resolver] = field(default_factory=dict)
