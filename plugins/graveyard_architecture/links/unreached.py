"""Own modules that nothing leads to."""

import posixpath
from collections import Counter
from collections.abc import Iterator, Sequence

from graveyard.api import Hit, Project, listing, plural
from graveyard_architecture.entry_points import reached_from, start_paths
from graveyard_architecture.links.mentions import mentioned

_LEAST_LINES = 20
_MEDIUM_LINES = 500
_MOST_SIBLING_PILES = 2
# When most of the code looks unreached, it is likelier that the way in was not understood.
_MOST_UNREACHED = 0.6


def unreached_modules(project: Project) -> Iterator[Hit]:
    """One hit for each folder that holds any."""
    graph, starts = project.graph, start_paths(project)
    started = reached_from(graph, starts)
    # In a language with no known way in, being unreached proves nothing.
    traced = {graph.resolvers[path] for path in started if path in graph.resolvers}
    suspects = {
        file.path
        for file in project.own_files
        if file.role == "source"
        and file.path not in started
        and graph.resolvers[file.path] in traced
        and graph.resolvers[file.path].needs_importer(file.path)
    }
    suspects -= reached_from(graph, graph.imports.keys() - suspects)
    suspects -= reached_from(graph, mentioned(project, suspects))
    for folder, paths in _piles(_credible(project, sorted(suspects))).items():
        if sum(project.outlines[path].code_lines for path in paths) >= _LEAST_LINES:
            yield _hit(project, folder, paths)


def _credible(project: Project, paths: Sequence[str]) -> list[str]:
    resolvers = project.graph.resolvers
    total: Counter[object] = Counter()
    unreached: Counter[object] = Counter()
    for file in project.own_files:
        total[resolvers[file.path]] += file.lines if file.role == "source" else 0
    for path in paths:
        unreached[resolvers[path]] += project.files[path].lines
    return [p for p in paths if unreached[resolvers[p]] <= _MOST_UNREACHED * total[resolvers[p]]]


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
