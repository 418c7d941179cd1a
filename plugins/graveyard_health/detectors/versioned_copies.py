"""Backups, rewrites and whole folders that were kept beside their originals."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

from graveyard.api import Hit, Project, is_archive_or_exercise, listing, plural
from graveyard_health.detectors.copied_folders import CopiedFolder, find_copied_folders
from graveyard_health.detectors.lines import Source, comparable_sources
from graveyard_health.detectors.places import cite_files
from graveyard_health.detectors.versions import find_versions, marks

_TELLING_LINES = 100
_TELLING_SHARE = 1 / 20
_BACKUP = re.compile(r"(.+?\.\w+)(?:~|[._-](?:bak|backup|old|orig|save|broken)[\w.-]*)")


class Copies(NamedTuple):
    """What is a copy of what. No file is in both kinds."""

    folders: list[CopiedFolder]
    versions: list[list[Source]]

    @property
    def paths(self) -> set[str]:
        """The copies, without their originals."""
        in_folders = {copy.path for folder in self.folders for _, copy in folder.pairs}
        return in_folders | {copy.path for versions in self.versions for copy in versions[1:]}


def find_copies(sources: Sequence[Source]) -> Copies:
    folders = find_copied_folders(sources)
    copied = Copies(folders, []).paths
    return Copies(folders, find_versions([s for s in sources if s.path not in copied]))


def detect(project: Project) -> Iterator[Hit]:
    """A copy of a few lines misleads nobody, unless the project is hardly larger."""
    total = sum(file.lines for file in project.own_files)
    fewest = min(_TELLING_LINES, _TELLING_SHARE * total)
    return (hit for hit in _hits(project) if cast(int, hit.details["lines"]) >= fewest)


def _hits(project: Project) -> Iterator[Hit]:
    copies = find_copies(comparable_sources(project))
    for folder in copies.folders:
        if not is_archive_or_exercise(folder.copy) and not is_archive_or_exercise(folder.original):
            yield _folder(project, folder)
    # Files that were each copied once, and marked in the same way, were one rewrite.
    rewrites = defaultdict(list)
    for versions in copies.versions:
        if not is_archive_or_exercise(
            versions[1].path
        ):  # Else all are put away, and none is a rival.
            way = marks(versions[1]) if len(versions) == 2 else versions[0].path
            rewrites[way].append(versions)
    for sets in rewrites.values():
        yield _versions(project, sets[0]) if len(sets) == 1 else _rewrite(project, sets)
    yield from _backups(project)


def _folder(project: Project, folder: CopiedFolder) -> Hit:
    original, largest = max(folder.pairs, key=lambda pair: pair[1].file.lines)
    return Hit(
        message=f"{folder.copy} is a copy of {folder.original or 'the top folder'}: "
        f"{len(folder.pairs):,} files and {folder.lines:,} lines are the same or nearly so.",
        path=largest.path,
        line=1,
        related=(project.cite(original.path, 1),),
        key=folder.copy,
        fix=f"Merge what differs in {folder.copy} back, and keep one of the two.",
        details={"files": [copy.path for _, copy in folder.pairs], "lines": folder.lines},
    )


def _versions(project: Project, versions: list[Source]) -> Hit:
    original, *copies = versions
    lines = sum(copy.file.lines for copy in copies)
    folder = original.path[: original.path.rfind("/") + 1]
    names = listing([copy.path.removeprefix(folder) for copy in copies])
    used = [each.path for each in versions if each.importers]
    keep = f"{used[0]}, the only one that is imported," if len(used) == 1 else "the one that runs"
    return Hit(
        message=f"{original.path} has {plural(len(copies), 'other version')}, "
        f"of {lines:,} lines: {names}.",
        path=copies[0].path,
        line=1,
        related=cite_files(project, (each.path for each in [original, *copies[1:]])),
        key=original.path,
        fix=f"Keep {keep} and delete {'the other' if len(copies) == 1 else 'the others'}.",
        details={"files": [each.path for each in versions], "lines": lines},
    )


def _rewrite(project: Project, pairs: list[list[Source]]) -> Hit:
    lines = sum(copy.file.lines for _, copy in pairs)
    paths = [each.path for pair in pairs for each in reversed(pair)]
    names = listing([f"{copy.path} (of {original.path})" for original, copy in pairs], most=2)
    return Hit(
        message=f"{len(pairs):,} files, of {lines:,} lines, are second versions: {names}.",
        path=paths[0],
        line=1,
        related=cite_files(project, paths[1:]),
        key=pairs[0][0].path,
        fix=f"Keep one of each pair, beginning with {paths[0]} and {paths[1]}.",
        details={"files": [*paths], "lines": lines},
    )


def _backups(project: Project) -> Iterator[Hit]:
    """Files like `app.py.bak`, whose extension keeps them from being taken for source."""
    own = {file.path for file in project.own_files}
    matches = filter(None, map(_BACKUP.fullmatch, project.files))
    paths = [each[0] for each in matches if each[1] in own and each[0] not in own]
    if paths := [path for path in paths if not is_archive_or_exercise(path)]:
        lines = sum(len((project.read(path) or "").splitlines()) for path in paths)
        yield Hit(
            message=f"{plural(len(paths), 'backup file')} "
            f"{'is' if len(paths) == 1 else 'are'} beside the source: {listing(paths)}.",
            path=paths[0],
            related=cite_files(project, paths[1:]),
            key="backups",
            fix=f"Delete {listing(paths)}.",
            severity="low",
            details={"files": [*paths], "lines": lines},
        )
