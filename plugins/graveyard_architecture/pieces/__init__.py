"""The pieces that could be lifted out of a project and used elsewhere."""

from collections.abc import Sequence

from graveyard.api import ArchitectureFacts, ExtractCandidate, ImportClosure, Project
from graveyard_architecture.pieces.measure import Piece, Survey
from graveyard_architecture.pieces.score import score

_MOST_CANDIDATES = 3
_LEAST_SCORE = 0.15
_MOST_NAMES = 12
# A folder that scores nearly as well as a file in it is the whole of that piece.
_FOLDER_PREFERENCE = 1.15


def find_candidates(
    project: Project, entry_points: Sequence[ArchitectureFacts.EntryPoint]
) -> tuple[ExtractCandidate, ...]:
    """The best pieces, none of which overlap."""
    survey = Survey(project, entry_points)
    scored = [(score(piece), piece) for piece in survey.pieces()]
    scored.sort(key=lambda item: -item[0] * (_FOLDER_PREFERENCE if item[1].is_folder else 1))
    chosen: list[ExtractCandidate] = []
    taken: set[str] = set()
    for value, piece in scored:
        if value >= _LEAST_SCORE and taken.isdisjoint(piece.paths):
            chosen.append(_candidate(project, piece, survey.closure.of(piece.paths), value))
            taken.update(piece.paths)
        if len(chosen) == _MOST_CANDIDATES:
            break
    return tuple(sorted(chosen, key=lambda candidate: -candidate.score))


def _candidate(
    project: Project, piece: Piece, closure: ImportClosure.Files, value: float
) -> ExtractCandidate:
    largest_first = sorted(piece.modules, key=lambda module: -module.lines)
    names = dict.fromkeys(name for module in largest_first for name in module.public_names)
    return ExtractCandidate(
        path=piece.path,
        files=piece.paths,
        public_names=tuple(names)[:_MOST_NAMES],
        lines=sum(project.files[path].lines for path in piece.paths),
        tests=piece.tests,
        ties=tuple(project.cite(*place) for place in piece.use.ties),
        score=round(value, 2),
        needs=closure.needs,
        needed_lines=sum(project.files[path].lines for path in closure.needs),
    )
