"""Imports and entry points that name files which are not there."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from graveyard.api import Citation, Hit, Link, Project, Severity, Untracked, listing, plural
from graveyard_architecture.entry_points import reached_from, start_paths
from graveyard_architecture.launches import Launch, find_launches

_BUILT = re.compile(
    r"(?:^|/)(?:dist\w*|build|out|target|node_modules|vendor|\.\w+)[/-]|bundle|\.min\."
)
_BUILDS = re.compile(r"tsc|babel|rollup|webpack|vite|esbuild|tsup|parcel|bundle|build|compile")
_MOST_RELATED = 10


class Removal(NamedTuple):
    """The commit that took a file away."""

    commit: str
    path: str
    moved_to: str | None

    @property
    def story(self) -> str:
        """What happened, to follow `which`."""
        action = f"moved to {self.moved_to}" if self.moved_to else "deleted"
        return f"commit {self.commit[:7]} {action}"

    @property
    def fix(self) -> str:
        """How to undo it."""
        if self.moved_to:
            return f"Point it at {self.moved_to}."
        return f"Restore {self.path} from the parent of {self.commit[:7]}, or remove what uses it."


def missing_imports(project: Project) -> Iterator[Hit]:
    """One hit for each absent module, at the import that matters most."""
    removals, untracked = _removals(project), Untracked(project)
    declared = _declared_names(project)
    absent: dict[str, list[Link]] = {}
    for link in project.graph.links:
        if link.kind == "optional" or _squash(link.package) in declared:
            continue
        removed = next((path for path in link.expected if path in removals), None)
        if link.status == "missing" or (removed and not untracked.may_hold(removed)):
            absent.setdefault(removed or link.expected[0], []).append(link)
    if absent:
        reached = reached_from(project.graph, start_paths(project))
        for path, links in absent.items():
            yield _missing_import(project, path, links, removals.get(path), reached)


def missing_entry_points(project: Project) -> Iterator[Hit]:
    """One hit for each manifest or container that starts absent files."""
    untracked = Untracked(project)
    broken: dict[str, list[Launch]] = {}
    for launch in find_launches(project):
        is_absent = launch.target is None and not untracked.may_hold(launch.expected)
        if is_absent and not _is_excused(project, launch):
            broken.setdefault(launch.path, []).append(launch)
    removals = _removals(project) if broken else {}
    for launches in broken.values():
        launches.sort(key=lambda launch: not launch.is_start)
        yield _missing_entry_point(project, launches, removals.get(launches[0].expected))


def _missing_import(
    project: Project, path: str, links: list[Link], removal: Removal | None, reached: set[str]
) -> Hit:
    first, *others = sorted(links, key=lambda k: (k.path not in reached, k.kind != "static"))
    is_reached = first.path in reached
    more = len({link.path for link in links}) - 1
    subject = first.path + (f" and {plural(more, 'other file')} import" if more else " imports")
    if removal:
        message = f"{subject} {path}, which {removal.story}."
    elif first.targets:
        name = path.rpartition("/")[2].partition(".")[0]
        message = f"{subject} {name} from {first.module}, which has no such module or name."
    else:
        message = f"{subject} {first.module}, which is not in the repository."
    severity: Severity = "high" if is_reached and first.kind == "static" else "medium"
    if not is_reached and project.graph.resolvers[first.path].needs_importer(first.path):
        severity = "low"
    places = [project.cite(link.path, link.line) for link in others[:_MOST_RELATED]]
    return Hit(
        message=message,
        path=first.path,
        line=first.line,
        related=(*_cite_removal(removal), *places),
        key=path,
        fix=removal.fix if removal else None,
        severity=severity,
        details={
            "module": first.module,
            "importers": more + 1,
            "reachedFromEntryPoint": is_reached,
            "removedIn": removal.commit if removal else None,
        },
    )


def _missing_entry_point(project: Project, launches: Sequence[Launch], gone: Removal | None) -> Hit:
    first = launches[0]
    files = list(dict.fromkeys(launch.expected for launch in launches))
    fate = gone.story if gone else "is not in the repository"
    message = f"The {first.role} of {first.path} names {first.expected}, which {fate}"
    if files[1:]:
        message += f"; also missing: {listing(files[1:])}"
    places = [project.cite(item.path, item.line) for item in launches[1:_MOST_RELATED]]
    return Hit(
        message=f"{message}.",
        path=first.path,
        line=first.line,
        related=(*_cite_removal(gone), *places),
        key="missing",
        fix=gone.fix if gone else None,
        severity="high" if first.is_start else "low",
        details={"files": list(files), "isStart": first.is_start},
    )


def _is_excused(project: Project, launch: Launch) -> bool:
    """A build may write the file, or nothing reads the entry."""
    health = project.facts.health
    manifests = health.manifests if health else ()
    if launch.role == '"main" entry':
        # `npm init` writes it for everyone. Only importers and Electron read it.
        is_library = any(item.is_library for item in manifests if item.path == launch.path)
        if not is_library and '"electron"' not in (project.read(launch.path) or ""):
            return True
    scripts = [command for item in manifests for command in item.scripts.values()]
    is_built = any(map(_BUILDS.search, scripts))
    if is_built and "manifest" in launch.path.rpartition("/")[2]:
        return True  # An extension's manifest names files as they lie after the build.
    is_compiled = is_built and launch.expected.endswith("js")
    is_output = is_compiled and not re.search(r"(?:^|/)(?:src|scripts|tests?)/", launch.expected)
    return is_output or bool(_BUILT.search(launch.expected))


def _removals(project: Project) -> dict[str, Removal]:
    """For each path that the audited commit no longer has, the last commit to remove it."""
    history = project.history
    removals: dict[str, Removal] = {}
    for commit in history.commits:
        for change in history.changes.get(commit.id, ()) if commit.id in history.audited else ():
            path = change.path if change.status == "deleted" else change.old_path
            if path and path not in project.files:
                moved_to = change.path if change.path in project.files else None
                removals.setdefault(path, Removal(commit.id, path, moved_to))
    return removals


def _cite_removal(removal: Removal | None) -> list[Citation]:
    return [Citation(commit=removal.commit)] if removal else []


def _declared_names(project: Project) -> set[str]:
    health = project.facts.health
    return {_squash(item.name) for item in health.dependencies} if health else set()


def _squash(name: str | None) -> str:
    return re.sub(r"[-_.]", "", name or "").lower()
