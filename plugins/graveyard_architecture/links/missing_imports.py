"""Imports of the project's own modules that are not there."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from graveyard.api import Hit, Link, Project, Severity, Untracked, listing, plural
from graveyard_architecture.links.build_outputs import is_built
from graveyard_architecture.links.extensions import is_extension
from graveyard_architecture.links.reach import Reach
from graveyard_architecture.links.removals import Removal, find_removals

_MOST_RELATED = 10
# A bundle answers `require` itself, from the modules that it holds.
_OWN_REQUIRE = re.compile(r"\bfunction require\(|\bfunction ?\(require, ?module, ?exports\)")


class Absence(NamedTuple):
    """One absent module. The import that matters most comes first."""

    links: Sequence[Link]
    removal: Removal | None

    @property
    def name(self) -> str:
        """Its last path if it had one, and otherwise as the import spells it."""
        link = self.links[0]
        if self.removal:
            return self.removal.path
        if link.targets:
            return f"{link.expected[0].rpartition('/')[2].partition('.')[0]} from {link.module}"
        return link.module


def missing_imports(project: Project) -> Iterator[Hit]:
    """Each absent module is named once, at the file that it matters to most."""
    removals = find_removals(project)
    reached = Reach(project)
    absent = _links_by_absent_path(project, removals, reached)
    by_importer: dict[str, list[Absence]] = {}
    for path, links in absent.items():
        links.sort(key=lambda link: (link.path not in reached, link.kind != "static"))
        by_importer.setdefault(links[0].path, []).append(Absence(links, removals.get(path)))
    for path, absences in by_importer.items():
        absences.sort(key=lambda item: (item.links[0].kind != "static", item.removal is None))
        yield _hit(project, absences, is_reached=path in reached)


def _links_by_absent_path(
    project: Project, removals: Mapping[str, Removal], reach: Reach
) -> dict[str, list[Link]]:
    """An import that a resolver was unsure of counts once history shows its file removed."""
    untracked = Untracked(project)
    health = project.facts.health
    declared = {_squash(item.name) for item in health.dependencies} if health else set()
    absent: dict[str, list[Link]] = {}
    for link in project.graph.links:
        if not link.expected or link.kind == "optional" or _squash(link.package) in declared:
            continue
        if link.status != "missing" and any(path in project.files for path in link.expected):
            continue  # It moved to another place where the import looks.
        removed = next((path for path in link.expected if path in removals), None)
        if not removed and link.status == "missing":
            removed = _removed_package(link, removals)
        is_absent = link.status == "missing" or (removed and not untracked.may_hold(removed))
        if is_absent and _is_supplied(project, link):
            continue
        if is_absent and not reach.is_fixture_or_template(link.path):
            absent.setdefault(removed or link.expected[0], []).append(link)
    return absent


def _is_supplied(project: Project, link: Link) -> bool:
    if is_extension(project, link) or any(is_built(project, path) for path in link.expected):
        return True
    return link.path.endswith(".js") and bool(_OWN_REQUIRE.search(project.read(link.path) or ""))


def _removed_package(link: Link, removals: Mapping[str, Removal]) -> str | None:
    """Where an import names a folder, as in Go, any source file removed from it will do."""
    wanted = PurePosixPath(link.expected[0])
    if not wanted.stem == wanted.parent.name == link.module.rpartition("/")[2]:
        return None
    inside = (path for path in removals if path.rpartition("/")[0] == str(wanted.parent))
    return min((path for path in inside if path.endswith(wanted.suffix)), key=len, default=None)


def _hit(project: Project, absences: Sequence[Absence], *, is_reached: bool) -> Hit:
    first, *others = (link for absence in absences for link in absence.links)
    removal = absences[0].removal
    importers = len({link.path for link in others} | {first.path})
    message = f"{first.path} imports {absences[0].name}, which "
    message += removal.story if removal else "is not in the repository"
    if absences[1:]:
        message += f"; also missing: {listing([item.name for item in absences[1:]])}"
    if importers > 1:
        message += f" (imported by {plural(importers - 1, 'other file')} too)"
    places = [project.cite(link.path, link.line) for link in others[:_MOST_RELATED]]
    return Hit(
        message=f"{message}.",
        path=first.path,
        line=first.line,
        related=(removal.citation, *places) if removal else tuple(places),
        key="missing",
        fix=removal.fix if removal else None,
        severity=_severity(project, first, is_reached=is_reached),
        details={
            "modules": [item.name for item in absences],
            "importers": importers,
            "reachedFromEntryPoint": is_reached,
            "removedIn": removal.commit if removal else None,
        },
    )


def _severity(project: Project, link: Link, *, is_reached: bool) -> Severity:
    if is_reached:
        return "high" if link.kind == "static" else "medium"
    return "low" if project.graph.resolvers[link.path].needs_importer(link.path) else "medium"


def _squash(name: str | None) -> str:
    return re.sub(r"[-_.]", "", name or "").lower()
