"""Where the project's programs start, and what they reach."""

import re
from collections.abc import Iterable, Iterator

from graveyard.api import ArchitectureFacts, ImportGraph, Project
from graveyard_architecture.launches import find_launches

_ROUTE_ROOT = re.compile(
    r"(?:^|/)(?:app/_?(?:layout|page)|pages/(?:_app|index)|routes/\+page)"
    r"\.(?:[jt]sx?|vue|svelte|astro)$"
)
_CHORE = re.compile(r"\.(?:sh|bash|zsh)$|(?:^|/)(?:scripts|tools|utils|examples?|benchmarks?)/")
_LIBRARY_ROOT = re.compile(r"(?:^|/)src/lib\.rs$")


def find_entry_points(project: Project) -> tuple[ArchitectureFacts.EntryPoint, ...]:
    """One for each file: those that are declared first, then the shallowest, then scripts."""
    found: dict[str, ArchitectureFacts.EntryPoint] = {}
    for path, line, kind in (*_declared(project), *_evident(project)):
        citation = project.cite(path, line)
        found.setdefault(path, ArchitectureFacts.EntryPoint(citation=citation, kind=kind))
    return tuple(sorted(found.values(), key=lambda start: start.kind == "script"))


def start_paths(project: Project, *, with_scripts: bool = True) -> set[str]:
    """The files of the entry points."""
    facts = project.facts.architecture
    starts = facts.entry_points if facts else find_entry_points(project)
    return {start.citation.path or "" for start in starts if with_scripts or start.kind != "script"}


def reached_from(graph: ImportGraph, roots: Iterable[str]) -> set[str]:
    """The roots, and every file that they import at any remove."""
    reached = set(roots)
    pending = list(reached)
    while pending:
        new = graph.imports.get(pending.pop(), frozenset()) - reached
        reached |= new
        pending += new
    return reached


def _declared(project: Project) -> Iterator[tuple[str, int | None, str]]:
    for launch in find_launches(project):
        if launch.is_start and launch.target and project.files[launch.target].role != "generated":
            yield launch.target, None, "declared"


def _evident(project: Project) -> Iterator[tuple[str, int | None, str]]:
    source = [file.path for file in project.own_files if file.role == "source"]
    for path in sorted(source, key=lambda path: path.count("/")):
        if line := project.graph.resolvers[path].main_line(path):
            yield path, line, "script" if _CHORE.search(path) else "main"
        elif f"/{path}".endswith("/index.html") or _ROUTE_ROOT.search(path):
            yield path, None, "page"
        elif _LIBRARY_ROOT.search(path):
            yield path, None, "library"
