"""The architecture facts."""

from collections.abc import Sequence

from graveyard.api import ArchitectureFacts, Project, TreeFile
from graveyard_architecture.entry_points import find_entry_points
from graveyard_architecture.offers import find_offers
from graveyard_architecture.pieces import find_candidates

_LARGEST = 10


def extract(project: Project) -> ArchitectureFacts:
    """Record the facts."""
    own = project.own_files
    source = [file for file in own if file.role == "source"]
    imports = project.graph.imports
    entry_points = find_entry_points(project)
    return ArchitectureFacts(
        structure=_structure(own),
        source_files=len(source),
        source_lines=sum(file.lines for file in source),
        test_lines=sum(file.lines for file in own if file.role == "test"),
        code_lines=sum(_code_lines(project, file) for file in source),
        largest_files=tuple(file.path for file in sorted(own, key=lambda f: -f.lines)[:_LARGEST]),
        imports={path: tuple(sorted(targets)) for path, targets in imports.items() if targets},
        entry_points=entry_points,
        extract_candidates=find_candidates(project, entry_points),
        offers=find_offers(project),
    )


def _structure(own: Sequence[TreeFile]) -> tuple[ArchitectureFacts.Folder, ...]:
    """Each top-level folder, and `.` for the files in the root."""
    folders: dict[str, list[int]] = {}
    for file in own:
        top, slash, _ = file.path.partition("/")
        folders.setdefault(top if slash else ".", []).append(file.lines)
    return tuple(
        ArchitectureFacts.Folder(path=path, files=len(lines), lines=sum(lines))
        for path, lines in sorted(folders.items())
    )


def _code_lines(project: Project, file: TreeFile) -> int:
    outline = project.outlines.get(file.path)
    return outline.code_lines if outline else 0
