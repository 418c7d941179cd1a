"""God files. Size and complexity make a candidate; how much it carries decides."""

import math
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
    count_subjects,
    find_jobs,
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
from graveyard_architecture.startup.readings import once_per_project

Sign = Literal[
    "huge",  # It carries too much, in several jobs, by its size alone.
    "catch-all",  # The same, under a name that promises no one job.
    "scattered",  # The same, by how much else it is about.
    "unrelated",  # Its jobs share next to no names, so they are separate modules already.
    "page",  # Its state, logic and markup can only change together.
    "one-function",  # No part of it can be called or tested alone.
    "script",  # The same, as its decisions lie outside any function.
]

# Fitted to model-labelled files. `benchmarks/god_files.py` measures a change to any of them.
_MOST_LOAD = 5
_JOBS_POWER = 0.7
_PER_SUBJECTS = 1.11
_PER_LAYER = 1.3
_MOST_LAYERS = 3
_PRIOR_COMMITS = 5

_HUGE = 3  # Times the language's limit.
_LONG = 2.5  # The same. A shorter component, pipeline or state machine may be one job.
_TANGLED = 100  # The complexity at which one function or page is more than one long job.
MOST = 2 / 3
# A file with such a name promises no one job, so it is where everything ends up.
_CATCH_ALL = frozenset(
    """app application background bot common functions game helper helpers index main misc program
    script server util utilities utils""".split()  # noqa: SIM905
)
_NO_SCRIPTS = ("C", "C++", "Lua")
_COMPONENTS = (".vue", ".svelte")
_CHECK = re.compile(r"\s*(?:await )?(?:assert|check|expect|ok\b|verify)", re.IGNORECASE)
_FEWEST_CHECKS = 20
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
    share: float
    """Of the project's source."""
    commits: int | None
    project_commits: int

    @cached_property
    def layers(self) -> list[str]:
        return find_layers("\n".join(self.text))

    @cached_property
    def load(self) -> float:
        """Its size, weighted by how varied it is and by how much of the work goes through it."""
        # A short history says little, so the share of the source stands in for it.
        changes = (self.commits or 0) + _PRIOR_COMMITS * self.share
        traffic = changes / (self.project_commits + _PRIOR_COMMITS)
        # Long functions on one subject may each be taken for a job.
        subjects = len(count_subjects(self.pieces))
        by_jobs = math.pow(min(len(self.jobs), subjects) + 1, _JOBS_POWER)
        # Shared state may tie many subjects into a few jobs.
        variety = max(by_jobs, _PER_SUBJECTS * math.pow(subjects + 3, 1 / 4))
        kinds = min(len(self.layers), _MOST_LAYERS) + self._is_catch_all()
        return self.lines / self.limit * variety * math.pow(traffic, 1 / 4) * _PER_LAYER**kinds

    @cached_property
    def sign(self) -> Sign | None:
        """What makes it a god file, if anything does."""
        size, jobs = self.lines / self.limit, len(self.jobs)
        if self._is_one_job() or self._is_a_test_script():
            return None
        if self.loose_decisions >= MOST * self.complexity:
            # Elsewhere, such code is in functions that the outline has no name for.
            is_script = self.file.language not in _NO_SCRIPTS
            is_long = size >= 1.5 and self.complexity >= _TANGLED
            return "script" if is_script and is_long else None
        is_component = self.file.path.endswith((".jsx", ".tsx", *_COMPONENTS))
        giant = next((each for each in self.pieces if span(each) >= MOST * self.file.lines), None)
        if giant and self._is_everything(giant) and (size >= _LONG or not is_component):
            return "one-function"
        if giant or jobs < 2:
            is_page = is_component and size >= _LONG and self.complexity >= _TANGLED
            return "page" if is_page else None
        if are_unrelated(self.jobs):
            return "unrelated"
        return self._overload() if self.load >= _MOST_LOAD else None

    def _overload(self) -> Sign:
        if self.lines >= _HUGE * self.limit:
            return "huge"
        return "catch-all" if self._is_catch_all() else "scattered"

    def _is_a_test_script(self) -> bool:
        """It uses no framework, so its role is source, and it is as long as its list of checks."""
        is_named = "test" in PurePosixPath(self.file.path).stem.lower()
        return is_named and sum(bool(_CHECK.match(line)) for line in self.text) >= _FEWEST_CHECKS

    def _is_catch_all(self) -> bool:
        return not _CATCH_ALL.isdisjoint(words(PurePosixPath(self.file.path).stem))

    def _is_everything(self, giant: Definition) -> bool:
        """A long parser or loop is one job. A whole program or page in one function is many."""
        is_whole = self._is_catch_all() or ROUTES in self.layers or INTERFACE in self.layers
        is_mixed = len(self.layers) >= 3 and self.lines >= 1.5 * self.limit
        return is_mixed or (is_whole and giant.complexity >= _TANGLED)

    def _is_one_job(self) -> bool:
        if ROUTES in self.layers or INTERFACE in self.layers:
            return False  # Each route or control is a way in of its own.
        if is_table(self.pieces, self.text, self.complexity) or is_catalogue(self.pieces):
            return True
        if not self.layers and self.lines > 40 * self.complexity:
            return True  # Data, with a few helpers.
        if self.lines >= _LONG * self.limit:
            return False
        is_one_machine = len(self.layers) < 2 and is_machine(self.pieces, self.text)
        return is_one_machine or is_pipeline(self.pieces, self.text)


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
    git = project.facts.git
    churn = (each.commits for each in (git.churn if git else ()) if each.path == file.path)
    return Candidate(
        file,
        limit,
        lines,
        complexity,
        loose,
        pieces,
        find_jobs(pieces, text),
        text,
        share=lines / _all_source_lines(project),
        commits=next(churn, None),
        project_commits=len(project.history.audited) if git else 0,
    )


def is_god_file(project: Project, file: TreeFile, outline: Outline, settings: SizeSettings) -> bool:
    candidate = examine(project, file, outline, settings)
    return candidate is not None and candidate.sign is not None


def detect(project: Project, settings: SizeSettings) -> Iterator[Hit]:
    """The file that costs most comes first: the most loaded, changed most often."""
    examined = (examine(project, *each, settings) for each in outlined_sources(project))
    gods = [each for each in examined if each and each.sign]
    gods.sort(key=lambda god: -god.load * (god.commits or 1))
    for rank, god in enumerate(gods, 1):
        yield _report(god, rank)


def _code_lines(outline: Outline, text: list[str]) -> int:
    tests = (line for first, last in outline.test_spans for line in text[first - 1 : last])
    return outline.code_lines - sum(bool(line.strip()) for line in tests)


def _markup(project: Project, file: TreeFile) -> list[str]:
    """A component's template counts as its code, as it does in JSX."""
    if not file.path.endswith(_COMPONENTS):
        return []
    return list(filter(str.strip, _NOT_MARKUP.sub("", project.read(file.path) or "").split("\n")))


@once_per_project
def _all_source_lines(project: Project) -> int:
    return sum(_source_lines(project, file) for file in project.own_files)


def _source_lines(project: Project, file: TreeFile) -> int:
    if file.role != "source":
        return 0
    outline = project.outlines.get(file.path)
    return outline.code_lines + len(_markup(project, file)) if outline else file.lines


def _report(god: Candidate, rank: int) -> Hit:
    path, commits, share = god.file.path, god.commits, god.share
    is_huge = god.lines >= _HUGE * god.limit
    problem, fix = _explain(god)
    changed = f", changed in {plural(commits, 'commit')}" if commits else ""
    return Hit(
        message=f"{path} has {god.lines:,} lines of code ({share:.0%} of the source, "
        f"complexity {god.complexity:,}{changed}) and {problem}.",
        path=path,
        line=1,
        key="file",
        fix=f"{fix}.",
        severity="high" if is_huge else "medium",
        confidence="high" if is_huge and len(god.jobs) >= 4 else "medium",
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
    return f"{mixes} {name_jobs(god.jobs)}", propose_split(god.jobs, path, god.file.lines)
