"""God files. Size and complexity make a candidate; what its definitions are about decides."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Literal

from graveyard.api import Definition, Hit, Outline, Project, TreeFile, plural
from graveyard_architecture.size.jobs import (
    Job,
    are_unrelated,
    find_jobs,
    focus,
    is_family,
    name_jobs,
    propose_split,
)
from graveyard_architecture.size.settings import SizeSettings
from graveyard_architecture.size.units import (
    decisions,
    is_test,
    movable,
    nest,
    outlined_sources,
    span,
)
from graveyard_architecture.size.vocabulary import words

Sign = Literal["huge", "unrelated", "scattered", "catch-all", "one-function", "script"]

_HUGE = 3  # Times the language's limit.
MOST = 2 / 3
# A file with such a name promises no one job, so it is where everything ends up.
_CATCH_ALL = frozenset(
    """app application background bot common functions helper helpers index main misc script
    server util utilities utils""".split()  # noqa: SIM905
)


@dataclass(frozen=True)
class Candidate:
    """A file that is large and complex enough to be looked at."""

    file: TreeFile
    limit: int
    lines: int
    complexity: int
    loose_decisions: int
    """Those outside every definition."""
    pieces: list[Definition]
    jobs: list[Job]

    @property
    def sign(self) -> Sign | None:
        """What makes it a god file, if anything does."""
        if self.loose_decisions >= MOST * self.complexity:
            return "script"
        if any(span(piece) >= MOST * self.file.lines for piece in self.pieces):
            return "one-function"
        # Many definitions that hardly branch, such as opcodes or queries, are a table.
        if len(self.jobs) < 2 or self.complexity < 1.5 * len(self.pieces):
            return None
        if self.lines >= _HUGE * self.limit:
            return "huge"
        if are_unrelated(self.jobs):
            return "unrelated"
        shared = focus(self.pieces)
        if len(self.jobs) >= 4 and shared < 1 / 5 and not is_family(self.pieces):
            return "scattered"
        is_catch_all = _CATCH_ALL.intersection(words(PurePosixPath(self.file.path).stem))
        return "catch-all" if is_catch_all and shared < 1 / 3 else None


def examine(
    project: Project, file: TreeFile, outline: Outline, settings: SizeSettings
) -> Candidate | None:
    """None if the file is too small or too simple."""
    limit = settings.file_limit(file.language)
    if outline.code_lines < limit:
        return None
    text = (project.read(file.path) or "").split("\n")
    everything = nest(outline)
    units = [unit for unit in everything if not is_test(unit.definition, outline)]
    lines = _code_lines(outline, text)
    complexity = outline.complexity - decisions(everything) + decisions(units)
    if lines < limit or complexity < settings.file_complexity:
        return None
    pieces = movable(units, file.lines)
    loose = complexity - 1 - decisions(units)
    return Candidate(file, limit, lines, complexity, loose, pieces, find_jobs(pieces, text))


def is_god_file(project: Project, file: TreeFile, outline: Outline, settings: SizeSettings) -> bool:
    candidate = examine(project, file, outline, settings)
    return candidate is not None and candidate.sign is not None


def detect(project: Project, settings: SizeSettings) -> Iterator[Hit]:
    """The file that costs most comes first: the most complex, changed most often."""
    examined = (examine(project, *each, settings) for each in outlined_sources(project))
    gods = [each for each in examined if each and each.sign]
    git = project.facts.git
    churn = {each.path: each.commits for each in git.churn} if git else {}
    gods.sort(key=lambda god: -god.complexity * churn.get(god.file.path, 1))
    total = sum(_source_lines(project, file) for file in project.own_files)
    for rank, god in enumerate(gods, 1):
        yield _report(god, rank, churn.get(god.file.path), god.lines / total)


def _code_lines(outline: Outline, text: list[str]) -> int:
    tests = (line for first, last in outline.test_spans for line in text[first - 1 : last])
    return outline.code_lines - sum(bool(line.strip()) for line in tests)


def _source_lines(project: Project, file: TreeFile) -> int:
    if file.role != "source":
        return 0
    outline = project.outlines.get(file.path)
    return outline.code_lines if outline else file.lines


def _report(god: Candidate, rank: int, commits: int | None, share: float) -> Hit:
    path = god.file.path
    problem, fix = _explain(god)
    changed = f", changed in {plural(commits, 'commit')}" if commits else ""
    return Hit(
        message=f"{path} has {god.lines:,} lines of code ({share:.0%} of the source, "
        f"complexity {god.complexity:,}{changed}) and {problem}.",
        path=path,
        line=1,
        key="file",
        fix=f"{fix}.",
        severity="high" if god.lines >= _HUGE * god.limit else "medium",
        confidence="high" if god.sign == "huge" and len(god.jobs) >= 4 else "medium",
        details={
            "lines": god.lines,
            "complexity": god.complexity,
            "share": round(share, 3),
            "commits": commits,
            "rank": rank,
            "sign": god.sign,
            "clusters": [job.details for job in god.jobs],
        },
    )


def _explain(god: Candidate) -> tuple[str, str]:
    """What is wrong, and the first step."""
    path = god.file.path
    if god.sign == "script":
        problem = f"makes {god.loose_decisions:,} of its decisions outside any named function"
        return problem, f"Move the top-level steps of {path} into named functions in other files"
    if god.sign == "one-function":
        giant = max(god.pieces, key=span)
        place = f"{path}:{giant.line}-{giant.end_line}"
        problem = f"does nearly all its work in {giant.name}, {span(giant):,} lines long"
        return problem, f"Split {giant.name} ({place}) into one function for each step"
    problem = f"does {len(god.jobs)} separate jobs: {name_jobs(god.jobs)}"
    return problem, propose_split(god.jobs, path)
