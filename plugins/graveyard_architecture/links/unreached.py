"""Own modules that nothing leads to."""

import posixpath
import re
from collections.abc import Iterator, Sequence

from graveyard.api import Hit, Project, listing, plural
from graveyard_architecture.entry_points import find_entry_points, reached_from

_LEAST_LINES = 20
_MEDIUM_LINES = 500
# When most of the code looks unreached, it is likelier that the way in was not understood.
_MOST_UNREACHED = 0.7
_LARGEST_READ = 200_000
_NAME = re.compile(r"[\w.-]+")


def unreached_modules(project: Project) -> Iterator[Hit]:
    """One hit for each folder that holds any."""
    starts = {start.citation.path or "" for start in find_entry_points(project)}
    if not starts:
        return
    graph = project.graph
    started = reached_from(graph, starts)
    suspects = {
        file.path
        for file in project.own_files
        if file.role == "source"
        and file.path not in started
        and graph.resolvers[file.path].needs_importer(file.path)
    }
    suspects -= reached_from(graph, graph.imports.keys() - suspects)
    suspects -= reached_from(graph, _mentioned(project, suspects))
    piles: dict[str, list[str]] = {}
    for path in _credible(project, sorted(suspects)):
        piles.setdefault(posixpath.dirname(path), []).append(path)
    for folder, paths in piles.items():
        if sum(project.outlines[path].code_lines for path in paths) >= _LEAST_LINES:
            yield _hit(project, folder, paths)


def _mentioned(project: Project, suspects: set[str]) -> set[str]:
    """Those that a page, a setting, a command or a string names, and so may load."""
    if not suspects:
        return set()
    names: set[str] = set()
    import_lines: dict[str, set[int]] = {}
    for link in project.graph.links:
        if link.status != "unknown":
            import_lines.setdefault(link.path, set()).add(link.line)
    for path, file in project.files.items():
        if path in suspects or file.size > _LARGEST_READ:
            continue
        if file.role in ("source", "test", "data", "scaffold", "docs"):
            text = project.read(path) or ""
            for pattern in _mentions(file.role, path in project.outlines):
                names.update(*map(_NAME.findall, pattern.findall(text)))
    return {path for path in suspects if not names.isdisjoint(_spellings(path))}


def _mentions(role: str, is_code: bool) -> list[re.Pattern[str]]:
    if role == "docs":
        return [re.compile(r"\b(?:python\d?|node|tsx|bun|run|import|from) +(.*)")]
    return [re.compile(r"""["'`]([^"'`\n]*)["'`]|\b(?:python\d?|node) .*""" if is_code else ".+")]


def _spellings(path: str) -> list[str]:
    stem = posixpath.splitext(path)[0]
    dotted = stem.split("/")
    name = dotted[-1]
    return [
        posixpath.basename(path),
        f"{name}.js",
        *(".".join(dotted[i:]) for i in range(len(dotted) - 1)),
    ]


def _credible(project: Project, paths: Sequence[str]) -> list[str]:
    resolvers = project.graph.resolvers
    totals: dict[object, int] = {}
    unreached: dict[object, int] = {}
    for file in project.own_files:
        if file.role == "source":
            totals[resolvers[file.path]] = totals.get(resolvers[file.path], 0) + file.lines
    for path in paths:
        unreached[resolvers[path]] = unreached.get(resolvers[path], 0) + project.files[path].lines
    return [p for p in paths if unreached[resolvers[p]] <= _MOST_UNREACHED * totals[resolvers[p]]]


def _hit(project: Project, folder: str, paths: Sequence[str]) -> Hit:
    first, *others = ordered = sorted(paths, key=lambda path: -project.files[path].lines)
    lines = sum(project.files[path].lines for path in paths)
    size = plural(lines, "line")
    names = listing([posixpath.basename(path) for path in ordered])
    pile = f"{len(paths)} modules in {folder or 'the root'} ({size}): {names}"
    return Hit(
        message=f"No entry point or test reaches {pile if others else f'{first} ({size})'}.",
        path=first,
        related=tuple(project.cite(path) for path in others),
        key=folder,
        severity="medium" if lines >= _MEDIUM_LINES else None,
        details={"lines": lines, "files": list(ordered)},
    )
