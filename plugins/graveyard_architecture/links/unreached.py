"""Own modules that nothing leads to."""

import posixpath
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from graveyard.api import HealthFacts, Hit, Project, Resolver, listing, plural
from graveyard_architecture.entry_points import reached_from, start_paths
from graveyard_architecture.links.mentions import mentioned
from graveyard_architecture.links.not_run import is_reference_only

Scope = tuple[Resolver, str]

_LEAST_LINES = 5
_MEDIUM_LINES = 500
_MOST_CITED = 8
_TELLING_LINES = 200
_TELLING_SHARE = 1 / 8
# When most of the code looks unreached, it is likelier that the way in was not understood.
_MOST_UNREACHED = 0.6


def unreached_modules(project: Project) -> Iterator[Hit]:
    """One hit for them all, if they are enough to mislead a reader."""
    graph, starts = project.graph, start_paths(project)
    started = reached_from(graph, starts)
    scopes = _scopes(project)
    # Where no way in is known, being unreached proves nothing.
    traced = {scopes[path] for path in started if path in scopes}
    suspects = {
        path
        for path, scope in scopes.items()
        if scope in traced and path not in started and graph.resolvers[path].needs_importer(path)
    }
    suspects -= reached_from(graph, graph.imports.keys() - suspects)
    suspects -= reached_from(graph, mentioned(project, suspects))
    dead = [
        path for path in _credible(project, scopes, sorted(suspects)) if not is_reference_only(path)
    ]
    lines = sum(project.outlines[path].code_lines for path in dead)
    total = sum(outline.code_lines for outline in project.outlines.values())
    if lines >= max(_LEAST_LINES, min(_TELLING_LINES, _TELLING_SHARE * total)):
        yield _hit(project, dead)


def _scopes(project: Project) -> dict[str, Scope]:
    """For each source file, its language's resolver and the folder of its nearest manifest."""
    manifests = (project.facts.health or HealthFacts()).manifests
    homes = {(item.ecosystem, posixpath.dirname(item.path)) for item in manifests}
    scopes = {}
    for file in project.own_files:
        resolver, folder = project.graph.resolvers[file.path], posixpath.dirname(file.path)
        while folder and (resolver.ecosystem, folder) not in homes:
            folder = posixpath.dirname(folder)
        if file.role == "source":
            scopes[file.path] = (resolver, folder)
    return scopes


def _credible(project: Project, scopes: Mapping[str, Scope], paths: Sequence[str]) -> list[str]:
    total: Counter[Scope] = Counter()
    unreached: Counter[Scope] = Counter()
    for path, scope in scopes.items():
        total[scope] += project.files[path].lines
    for path in paths:
        unreached[scopes[path]] += project.files[path].lines
    return [p for p in paths if unreached[scopes[p]] <= _MOST_UNREACHED * total[scopes[p]]]


def _hit(project: Project, paths: Sequence[str]) -> Hit:
    first, *others = ordered = sorted(paths, key=lambda path: -project.files[path].lines)
    lines = sum(project.files[path].lines for path in paths)
    size = plural(lines, "line")
    pile = f"{len(paths)} modules ({size}): {listing(ordered)}"
    return Hit(
        message=f"No entry point or test reaches {pile if others else f'{first} ({size})'}.",
        path=first,
        related=tuple(project.cite(path) for path in others[:_MOST_CITED]),
        key="unreached",
        severity="medium" if lines >= _MEDIUM_LINES else None,
        details={"lines": lines, "files": list(ordered)},
    )
