"""Measuring each file and folder as a piece that might stand alone."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from graveyard.api import ArchitectureFacts, HealthFacts, ImportClosure, Project
from graveyard_architecture.pieces.modules import Module, measure_module

_MOST_FILES = 30
_LEAST_LINES = 45


class Use(NamedTuple):
    """How a piece and the rest of the source depend on each other."""

    ties: tuple[tuple[str, int | None], ...]
    """The first place at which it uses each thing outside it."""
    tied_lines: int
    users: int


@dataclass(frozen=True)
class Piece:
    """A file, or all of the source under a folder."""

    path: str
    modules: tuple[Module, ...]
    tests: tuple[str, ...]
    use: Use
    packages: frozenset[str]
    cohesion: float
    """The share of its lines in its largest group of files that use each other."""
    share: float
    """Of the project's source."""

    @property
    def paths(self) -> tuple[str, ...]:
        return tuple(module.path for module in self.modules)

    @property
    def is_folder(self) -> bool:
        return self.path != self.modules[0].path

    @property
    def lines(self) -> int:
        return sum(module.lines for module in self.modules)


class Survey:
    """The project's source, ready to be cut into pieces."""

    def __init__(self, project: Project, starts: Sequence[ArchitectureFacts.EntryPoint]) -> None:
        self._graph = project.graph
        source = (file.path for file in project.own_files if file.role == "source")
        self._modules = {p: measure_module(project, p) for p in source if p in project.outlines}
        self._source = frozenset(self._modules)
        self._total = sum(module.lines for module in self._modules.values())
        self._starts = {start.citation.path for start in starts}
        self.closure = ImportClosure(project, (project.facts.health or HealthFacts()).test_files)
        self._links = self.closure.links

    def pieces(self) -> Iterator[Piece]:
        """Every file and small folder that is not a program, nor all of the project."""
        for path, members in self._groups().items():
            is_program = any(p in self._starts and not self._is_used(p) for p in members)
            is_tiny = sum(self._modules[member].lines for member in members) < _LEAST_LINES
            if not (is_program or is_tiny) and len(members) < min(len(self._modules), _MOST_FILES):
                yield self._piece(path, members)

    def _place_of(self, tie: str, paths: Sequence[str]) -> tuple[str, int | None]:
        user = next(path for path in paths if tie in self._graph.imports[path])
        lines = (link.line for link in self._links.get(user, ()) if tie in link.targets)
        return user, next(lines, None)

    def _is_used(self, path: str) -> bool:
        """A module with a demonstration at its foot is still a module."""
        users = self._graph.importers[path]
        return any(user in self._modules and user.endswith(path[-3:]) for user in users)

    def _groups(self) -> dict[str, list[str]]:
        folders: dict[str, list[str]] = {}
        for path in self._modules:
            parts = path.split("/")
            for depth in range(1, len(parts)):
                folders.setdefault("/".join(parts[:depth]), []).append(path)
        for path in self._modules:
            if (stem := path.rpartition(".")[0]) in folders:
                folders[stem].append(path)  # `gap.rs` is the head of `gap/`.
        # Of folders that hold the same files, the deepest names them best.
        names = {tuple(paths): folder for folder, paths in folders.items()}
        for path in self._modules:
            folder = names.get((path,), "")
            if _stem(path) not in (folder.rpartition("/")[2].lower(), "index", "mod", "__init__"):
                folder = ""
            names[path,] = folder or path
        return {name: list(paths) for paths, name in names.items()}

    def _piece(self, path: str, members: list[str]) -> Piece:
        modules = tuple(self._modules[member] for member in members)
        links = (link for member in members for link in self._links.get(member, ()))
        lines = sum(module.lines for module in modules)
        return Piece(
            path=path,
            modules=modules,
            tests=self.closure.tests_of(members),
            use=self._use(members),
            packages=frozenset(k.package for k in links if k.status == "external" and k.package),
            cohesion=self._largest_group(members) / max(1, lines),
            share=lines / max(1, self._total),
        )

    def _use(self, members: list[str]) -> Use:
        def outside(edges: Mapping[str, frozenset[str]]) -> frozenset[str]:
            ends = self._source.intersection(chain.from_iterable(edges[path] for path in members))
            return ends.difference(members)

        ties, users = outside(self._graph.imports), outside(self._graph.importers)
        places = tuple(dict.fromkeys(self._place_of(tie, members) for tie in sorted(ties)))
        return Use(places, sum(self._modules[tie].lines for tie in ties), len(users))

    def _largest_group(self, members: list[str]) -> int:
        users = {self._graph.importers[path] & self._source for path in members}
        if len(users) == 1 and len(users.pop()) == 1:
            # Strangers to each other, but the parts of one thing that a single file assembles.
            return sum(self._modules[path].lines for path in members)
        largest, left = 0, set(members)
        while left:
            group = [left.pop()]
            for path in group:
                linked = left & (self._graph.imports[path] | self._graph.importers[path])
                left -= linked
                group += linked
            largest = max(largest, sum(self._modules[path].lines for path in group))
        return largest


def _stem(path: str) -> str:
    return path.rpartition("/")[2].rpartition(".")[0].lower()
