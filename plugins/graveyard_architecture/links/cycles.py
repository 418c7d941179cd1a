"""Import cycles that fail, found by following imports in the order in which they load."""

from collections.abc import Iterator, Sequence

from graveyard.api import Hit, Link, Project
from graveyard_architecture.entry_points import start_paths
from graveyard_architecture.links.not_run import is_reference_only

_LONGEST = 12


def import_cycles(project: Project) -> Iterator[Hit]:
    """One hit for each tangle. Each language's resolver says which cycles do harm."""
    graph, starts = project.graph, start_paths(project)
    loader = _Loader(project)
    reported: set[str] = set()
    roots = [path for path in graph.imports if not is_reference_only(path)]
    for root in sorted(roots, key=lambda p: (p not in starts, bool(graph.importers[p]))):
        for cycle in loader.load(root):
            paths = [link.path for link in cycle]
            is_new = reported.isdisjoint(paths)
            breaks = is_new and graph.resolvers[paths[-1]].breaks_in_cycle(cycle)
            if breaks and not _is_already_exported(project, cycle):
                reported.update(paths)
                yield _hit(project, cycle)


def _is_already_exported(project: Project, cycle: Sequence[Link]) -> bool:
    """An index hands on what it has loaded so far, even while it waits for the next file."""
    waiting, wanted = cycle[0], set(cycle[-1].names)
    if not wanted or not waiting.path.endswith(("index.js", "index.ts")):
        return False
    lines = (project.read(waiting.path) or "").split("\n")
    earlier = (
        project.outlines.get(target)
        for link in project.graph.links
        if link.path == waiting.path and link.line < waiting.line
        if lines[link.line - 1].startswith("export ")
        for target in link.targets
    )
    return wanted <= {each.name for outline in earlier if outline for each in outline.definitions}


class _Loader:
    """Visits each file once, as an interpreter would."""

    def __init__(self, project: Project) -> None:
        self._resolvers = project.graph.resolvers
        self._seen: set[str] = set()
        self._links: dict[str, list[Link]] = {}
        for link in project.graph.links:
            if link.kind == "static" and link.targets:
                self._links.setdefault(link.path, []).append(link)

    def load(self, root: str) -> Iterator[list[Link]]:
        """The cycles met. The last link of each imports the file in which the first one waits."""
        for path in (*self._resolvers[root].loaded_before(root), root):
            if path not in self._seen:
                yield from self._walk(path)

    def _walk(self, root: str) -> Iterator[list[Link]]:
        self._seen.add(root)
        loading = {root: (0, self._steps(root))}
        chain: list[Link] = []
        while loading:
            path, (_, steps) = next(reversed(loading.items()))
            link, target = next(steps, (None, path))
            if link is None:
                del loading[path], chain[-1:]
            elif target not in self._seen:
                self._seen.add(target)
                chain.append(link)
                loading[target] = (len(chain), self._steps(target))
            elif target in loading and target in link.targets:
                depth = loading[target][0]
                if 0 < len(chain) - depth < _LONGEST:
                    yield [*chain[depth:], link]

    def _steps(self, path: str) -> Iterator[tuple[Link, str]]:
        for link in self._links.get(path, ()):
            for target in link.targets:
                for step in (*self._resolvers[path].loaded_before(target), target):
                    yield link, step


def _hit(project: Project, cycle: Sequence[Link]) -> Hit:
    *others, last = cycle
    paths = [link.path for link in cycle]
    chain = " -> ".join([*paths, paths[0]])
    return Hit(
        message=f"{last.path} needs {paths[0]} before that has finished loading: {chain}.",
        path=last.path,
        line=last.line,
        related=tuple(project.cite(link.path, link.line) for link in others),
        key=paths[0],
        details={"files": list(paths)},
    )
