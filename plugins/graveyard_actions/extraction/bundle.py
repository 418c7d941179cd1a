"""The files of the new folder, gathered before any is written."""

import posixpath
import stat
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import count, zip_longest
from pathlib import Path

from graveyard.api import (
    HealthFacts,
    ImportClosure,
    Link,
    Project,
    Table,
    UnmaskedFile,
    decode_text,
    parse_table,
)
from graveyard_actions.extraction.note import Extraction, Purpose
from graveyard_actions.extraction.target import NewFile
from graveyard_actions.page import literal

_MOST_LINKS = 8
_LFS_POINTER = b"version https://git-lfs."


def folders_above(path: str) -> Iterator[str]:
    """Nearest first. The last is the root, which is the empty string."""
    while path:
        path = posixpath.dirname(path)
        yield path


def joined(*parts: str) -> str:
    """A normalised path. The root is the empty string."""
    return "" if (path := posixpath.normpath(posixpath.join(*parts))) == "." else path


class Bundle:
    """What goes into `files` comes from the originals, and never from the project's masked text."""

    def __init__(
        self,
        project: Project,
        originals: Mapping[str, UnmaskedFile],
        health: HealthFacts,
        root: Path,
    ) -> None:
        self.project, self.health = project, health
        self.closure = ImportClosure(project, health.test_files)
        self.files: dict[str, NewFile] = {}
        self.packages: dict[tuple[str, str], Extraction.Package] = {}
        self.test_commands: list[str] = []
        self.ties: list[str] = []
        """Sentences in Markdown."""
        self._originals, self._root = originals, root
        self._purposes: dict[str, Purpose] = {}

    def copy(self, paths: Iterable[str], purpose: Purpose) -> None:
        """Take files as they are. A link becomes a copy of the tracked file that it points to."""
        for path in paths:
            if path in self.files:
                continue
            real = self._real(path)
            if real is None:
                self.ties.append(f"{literal(path)} leads out of the repository, and was left out.")
                continue
            name = self._originals[path].name
            if real.name != name:
                unread = "" if purpose in ("data", "licence") else ", whose imports were not read"
                self.ties.append(
                    f"{literal(path)} was a link. It is now a copy of its target{unread}."
                )
            if real.content.startswith(_LFS_POINTER):
                self.ties.append(
                    f"{literal(path)} is a Git LFS pointer. Copy its content yourself."
                )
            self.files[path] = NewFile(name, real.content, *self._permissions(real))
            self._purposes[path] = purpose

    def write(self, path: str, text: str) -> None:
        """Add a file of Graveyard's own making."""
        folder, name = posixpath.split(path)
        # The folder goes by its true name, which any file under it has.
        inner = next((f.name for p, f in self.files.items() if p.startswith(f"{folder}/")), folder)
        parts = inner.split("/")[: folder.count("/") + 1]
        self.files[path] = NewFile(posixpath.join(*parts, name), text.encode(errors="replace"))
        self._purposes[path] = "written"

    def text(self, path: str) -> str:
        """A tracked file's true text, to make another file from. Never show it."""
        real = self._real(path)
        return (decode_text(real.content) or "") if real else ""

    def table(self, path: str, syntax: str) -> Table:
        """A manifest's true content. One that is damaged reads as empty, and is a tie."""
        try:
            return parse_table(self.text(path), syntax) if path in self._originals else Table()
        except ValueError:
            self.ties.append(f"{literal(path)} does not parse, so its settings were not carried.")
            return Table()

    def paths(self, *purposes: Purpose) -> list[str]:
        return [path for path, purpose in self._purposes.items() if purpose in purposes]

    def code(self, ecosystem: str | None = None) -> list[str]:
        """The copied files that are the owner's own code."""
        resolvers = self.project.graph.resolvers
        own = (p for p, why in self._purposes.items() if p in resolvers and why != "written")
        return [path for path in own if ecosystem in (None, self.ecosystem(path))]

    def ecosystem(self, path: str) -> str | None:
        return self.project.graph.resolvers[path].ecosystem

    def links(self, paths: Iterable[str]) -> list[Link]:
        return [link for path in paths for link in self.closure.links.get(path, ())]

    def by_manifest(self, paths: Iterable[str], name: str) -> dict[str, list[str]]:
        """Files by the folder of the nearest manifest of that name, or else the root."""
        homes: dict[str, list[str]] = {}
        for path in paths:
            above = (f for f in folders_above(path) if joined(f, name) in self.project.files)
            homes.setdefault(next(above, ""), []).append(path)
        return homes

    def needs_package(self, ecosystem: str, name: str, users: Iterable[str]) -> bool:
        """Record a package, and say whether only tests and tools use it."""
        is_dev = all(self._purposes.get(user) not in ("piece", "needed") for user in users)
        if known := self.packages.get((ecosystem, name)):
            is_dev = is_dev and known.is_dev
        package = Extraction.Package(name=name, ecosystem=ecosystem, is_dev=is_dev)
        self.packages[ecosystem, name] = package
        return is_dev

    def free_name(self, stem: str, suffix: str) -> str:
        taken = {path.partition("/")[0].casefold() for path in self.files}
        names = (f"{stem}{n if n > 1 else ''}{suffix}" for n in count(1))
        return next(name for name in names if name.casefold() not in taken)

    def listed(self) -> tuple[Extraction.File, ...]:
        return tuple(Extraction.File(path=p, purpose=why) for p, why in self._purposes.items())

    def credentials(self, mask: Callable[[str], str]) -> Iterator[str]:
        """Each place that masking would change."""
        for path, file in self.files.items():
            if mask(file.name) != file.name:
                yield path
            text = decode_text(file.content) or ""
            was_masked = False
            for line, pair in enumerate(zip_longest(text.split("\n"), mask(text).split("\n")), 1):
                if pair[0] != pair[1] and not was_masked:
                    yield f"{path}:{line}"
                was_masked = pair[0] != pair[1]

    def _real(self, path: str) -> UnmaskedFile | None:
        for _ in range(_MOST_LINKS):
            if path not in self._originals:
                return None
            if not stat.S_ISLNK((found := self._originals[path]).mode):
                return found
            path = joined(posixpath.dirname(path), found.content.decode(errors="replace"))
        return None

    def _permissions(self, file: UnmaskedFile) -> tuple[bool, int | None]:
        """git knows only whether a file runs. The working file knows who may read it."""
        runs = bool(file.mode & stat.S_IXUSR)
        with suppress(OSError):
            mode = (self._root / file.name).lstat().st_mode
            if stat.S_ISREG(mode) and bool(mode & stat.S_IXUSR) == runs:
                return runs, mode & 0o777
        return runs, None
