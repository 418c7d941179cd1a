"""God files. Size and complexity make a candidate; what its definitions are about decides."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from typing import Literal

from graveyard.api import Definition, Hit, Outline, Project, TreeFile, listing, plural
from graveyard_architecture.size.jobs import (
    Job,
    are_unrelated,
    find_jobs,
    focus,
    is_family,
    name_jobs,
    propose_split,
)
from graveyard_architecture.size.layers import INTERFACE, ROUTES, find_layers
from graveyard_architecture.size.one_job import is_catalogue, is_machine, is_pipeline, is_table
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

Sign = Literal[
    "huge",  # At that size, any second job is worth a file.
    "mixed",  # With so many layers, it is a whole application.
    "page",  # Its state, logic and markup can only change together.
    "unrelated",  # Its jobs share next to no names, so they are separate modules already.
    "scattered",  # Its names have no common word, so it is about no one thing.
    "catch-all",  # Its name promises no job, and it has several.
    "crowded",  # Each of its many jobs is large enough to be a module.
    "one-function",  # No part of it can be called or tested alone.
    "script",  # The same, as its decisions lie outside any function.
]

_HUGE = 3  # Times the language's limit.
_TANGLED = 100  # The complexity at which one function or page is more than one long job.
MOST = 2 / 3
_MANY_JOBS = 7  # With no layer, fewer are mostly the parts of one subject.
_LEAST_SHARE = 0.03  # Of the source. Below it, a file is one module among many of its size.
# A file with such a name promises no one job, so it is where everything ends up.
_CATCH_ALL = frozenset(
    """app application background bot common functions helper helpers index main misc script
    server util utilities utils""".split()  # noqa: SIM905
)
_WHOLE = _CATCH_ALL | {"game", "program"}
_NO_SCRIPTS = ("C", "C++", "Lua")
# Times the limit. A shorter component is at most a giant function, unless it has many jobs.
_PAGE, _BUSY_PAGE = 2.5, 1.8
_COMPONENTS = (".vue", ".svelte")
_NOT_MARKUP = re.compile(r"(?s)<(script|style)\b.*?(?:</\1>|\Z)")
_MARKUP_DECISION = re.compile(r"\{(?:#if|#each|:else if)\b|\bv-(?:if|else-if|for|show)=")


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
    text: list[str]

    @cached_property
    def layers(self) -> list[str]:
        return find_layers("\n".join(self.text))

    @cached_property
    def sign(self) -> Sign | None:
        """What makes it a god file, if anything does."""
        size, jobs, layers = self.lines / self.limit, len(self.jobs), len(self.layers)
        if self._is_one_job():
            return None
        if self.loose_decisions >= MOST * self.complexity:
            # Elsewhere, such code is in functions that the outline has no name for.
            is_script = self.file.language not in _NO_SCRIPTS
            is_long = size >= 1.5 and self.complexity >= _TANGLED
            return "script" if is_script and (is_long or layers >= 2) else None
        is_component = self.file.path.endswith((".jsx", ".tsx", *_COMPONENTS))
        giant = next((each for each in self.pieces if span(each) >= MOST * self.file.lines), None)
        if giant and self._is_everything(giant) and (size >= _PAGE or not is_component):
            return "one-function"
        is_page = size >= (_BUSY_PAGE if jobs >= 4 else _PAGE)
        if is_component and is_page and self.complexity >= _TANGLED:
            return "huge" if size >= _HUGE and jobs >= 2 else "page"
        if giant or jobs < 2:
            return None
        is_catch_all = not _CATCH_ALL.isdisjoint(words(PurePosixPath(self.file.path).stem))
        is_varied = not is_family(self.pieces) and (jobs >= _MANY_JOBS or size > _HUGE + 1)
        if size >= _HUGE and (is_catch_all or layers or is_varied):
            return "huge"
        if layers >= 3 and (is_catch_all or (jobs >= 3 and size >= 1.5)):
            return "mixed"
        if INTERFACE in self.layers and size >= 2 and jobs >= 6 and not is_family(self.pieces):
            return "page"
        if are_unrelated(self.jobs):
            return "unrelated"
        shared = focus(self.pieces)
        if jobs >= 4 and shared < 1 / 7 and not is_family(self.pieces):
            return "scattered"
        has_many_jobs = jobs >= (5 if layers else _MANY_JOBS) and not is_family(self.pieces)
        if has_many_jobs and size >= (1.75 if layers >= 2 else 2.25):
            return "crowded"
        is_loose = shared < 1 / 3 and (jobs >= 3 if size >= 1.5 else jobs >= 4 and layers > 0)
        return "catch-all" if is_catch_all and is_loose else None

    def _is_everything(self, giant: Definition) -> bool:
        """A long parser or loop is one job. A whole program or page in one function is many."""
        name = words(PurePosixPath(self.file.path).stem)
        is_whole = not _WHOLE.isdisjoint(name) or ROUTES in self.layers or INTERFACE in self.layers
        is_mixed = len(self.layers) >= 3 and self.lines >= 1.5 * self.limit
        return is_mixed or (is_whole and giant.complexity >= _TANGLED)

    def _is_one_job(self) -> bool:
        if ROUTES in self.layers or INTERFACE in self.layers:
            return False  # Each route or control is a way in of its own.
        if is_table(self.pieces, self.text, self.complexity) or is_catalogue(self.pieces):
            return True
        if not self.layers and self.lines > 40 * self.complexity:
            return True  # Data, with a few helpers.
        if len(self.layers) < 2 and is_machine(self.pieces, self.text):
            return True
        return self.lines < _HUGE * self.limit and is_pipeline(self.pieces, self.text)


def examine(
    project: Project, file: TreeFile, outline: Outline, settings: SizeSettings
) -> Candidate | None:
    """None if the file is too small or too simple."""
    limit = settings.file_limit(file.language)
    markup = _markup(project, file)
    if outline.code_lines + len(markup) < limit:
        return None
    text = (project.read(file.path) or "").split("\n")
    everything = nest(outline)
    units = [unit for unit in everything if not is_test(unit.definition, outline)]
    lines = _code_lines(outline, text) + len(markup)
    in_code = outline.complexity - decisions(everything) + decisions(units)
    complexity = in_code + len(_MARKUP_DECISION.findall("\n".join(markup)))
    if lines < limit or complexity < settings.file_complexity:
        return None
    pieces = movable(units, file.lines)
    loose = in_code - 1 - decisions(units)
    return Candidate(file, limit, lines, complexity, loose, pieces, find_jobs(pieces, text), text)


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
    gods = [
        god
        for god in gods
        if god.sign in ("huge", "one-function") or god.lines >= _LEAST_SHARE * total
    ]
    for rank, god in enumerate(gods, 1):
        yield _report(god, rank, churn.get(god.file.path), god.lines / total)


def _code_lines(outline: Outline, text: list[str]) -> int:
    tests = (line for first, last in outline.test_spans for line in text[first - 1 : last])
    return outline.code_lines - sum(bool(line.strip()) for line in tests)


def _markup(project: Project, file: TreeFile) -> list[str]:
    """A component's template counts as its code, as it does in JSX."""
    if not file.path.endswith(_COMPONENTS):
        return []
    return list(filter(str.strip, _NOT_MARKUP.sub("", project.read(file.path) or "").split("\n")))


def _source_lines(project: Project, file: TreeFile) -> int:
    if file.role != "source":
        return 0
    outline = project.outlines.get(file.path)
    return outline.code_lines + len(_markup(project, file)) if outline else file.lines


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
            "layers": [*god.layers],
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
    if len(god.jobs) < 2:
        problem = "keeps a whole page's state, logic and markup together"
        return problem, f"Move each section of {path} into a component of its own"
    mixes = f"mixes {listing(god.layers, most=5)} in" if len(god.layers) >= 3 else "does"
    return f"{mixes} {name_jobs(god.jobs)}", propose_split(god.jobs, path)
