"""Import cycles that can fail as they load."""

from collections.abc import Iterator, Mapping

from graveyard.api import Hit, Link, Project

Edges = Mapping[str, Mapping[str, Link]]
_LONGEST = 5


def import_cycles(project: Project) -> Iterator[Hit]:
    """One hit for each tangle. Each language's resolver says which cycles do harm."""
    edges = _load_time_edges(project)
    reported: set[str] = set()
    for path, targets in edges.items():
        for target, link in targets.items():
            back = _way_back(edges, target, path) if reported.isdisjoint((path, target)) else None
            if back and project.graph.resolvers[path].breaks_in_cycle(link, back[0]):
                reported.update(step.path for step in (link, *back))
                yield _hit(project, link, back)


def _load_time_edges(project: Project) -> Edges:
    """The imports that run as a file loads, less those of files that no cycle can pass."""
    edges: dict[str, dict[str, Link]] = {}
    for link in project.graph.links:
        if link.kind == "static" and project.files[link.path].role == "source":
            for target in link.targets:
                if target != link.path:
                    edges.setdefault(link.path, {}).setdefault(target, link)
    return edges


def _way_back(edges: Edges, start: str, goal: str) -> list[Link] | None:
    """The shortest chain of imports from one file to another."""
    seen = {start}
    level: dict[str, list[Link]] = {start: []}
    for _ in range(_LONGEST - 1):
        following = {}
        for path, chain in level.items():
            for target, link in edges.get(path, {}).items():
                if target == goal:
                    return [*chain, link]
                if target not in seen:
                    seen.add(target)
                    following[target] = [*chain, link]
        level = following
    return None


def _hit(project: Project, link: Link, back: list[Link]) -> Hit:
    paths = [link.path, *(step.path for step in back)]
    chain = " -> ".join([*paths, link.path])
    return Hit(
        message=f"{link.path} needs {paths[1]} as it loads, and that imports it back: {chain}.",
        path=link.path,
        line=link.line,
        related=tuple(project.cite(step.path, step.line) for step in back),
        key=paths[1],
        details={"files": list(paths)},
    )
