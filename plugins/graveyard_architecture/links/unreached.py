"""Own modules that nothing leads to."""

import posixpath
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from graveyard.api import HealthFacts, Hit, Project, Resolver, listing, plural
from graveyard_architecture.entry_points import reached_from, start_paths
from graveyard_architecture.links.aside import ASIDE
from graveyard_architecture.links.mentions import mentioned

Scope = tuple[Resolver, str]

_LEAST_LINES = 5
_MEDIUM_LINES = 500
_MOST_SIBLING_PILES = 2
# When most of the code looks unreached, it is likelier that the way in was not understood.
_MOST_UNREACHED = 0.6


def unreached_modules(project: Project) -> Iterator[Hit]:
    """One hit for each folder that holds any."""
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
    dead = [path for path in _credible(project, scopes, sorted(suspects)) if not ASIDE.search(path)]
    for folder, paths in _piles(dead).items():
        if sum(project.outlines[path].code_lines for path in paths) >= _LEAST_LINES:
            yield _hit(project, folder, paths)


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


def _piles(paths: Sequence[str]) -> dict[str, list[str]]:
    """The paths by folder. Several piles side by side are one, in the folder above."""
    piles: dict[str, list[str]] = {}
    for path in paths:
        piles.setdefault(posixpath.dirname(path), []).append(path)
    siblings = Counter(map(posixpath.dirname, piles))
    merged: dict[str, list[str]] = {}
    for folder, pile in piles.items():
        parent = posixpath.dirname(folder)
        joins = parent and siblings[parent] > _MOST_SIBLING_PILES
        merged.setdefault(parent if joins else folder, []).extend(pile)
    return merged


def _hit(project: Project, folder: str, paths: Sequence[str]) -> Hit:
    first, *others = ordered = sorted(paths, key=lambda path: -project.files[path].lines)
    lines = sum(project.files[path].lines for path in paths)
    size = plural(lines, "line")
    names = listing([path.removeprefix(f"{folder}/") for path in ordered])
    pile = f"{len(paths)} modules in {folder or 'the root'} ({size}): {names}"
    return Hit(
        message=f"No entry point or test reaches {pile if others else f'{first} ({size})'}.",
        path=first,
        related=tuple(project.cite(path) for path in others),
        key=folder,
        severity="medium" if lines >= _MEDIUM_LINES else None,
        details={"lines": lines, "files": list(ordered)},
    )
