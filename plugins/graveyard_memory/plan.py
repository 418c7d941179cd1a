"""What a prune may remove. Every doubt keeps the entry, with a reason."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches
from fnmatch import fnmatchcase
from pathlib import PurePath
from typing import Literal

from graveyard.api import Model, UsageError, plural
from graveyard_memory.entries import Entry, fold
from graveyard_memory.index import INDEX
from graveyard_memory.survey import Coverage, State, Survey
from graveyard_memory.watch import Target

Extra = Literal["orphans", "broken-pointers"]
_EXTRAS: dict[Extra, State] = {"orphans": "orphan", "broken-pointers": "broken-pointer"}


class Removal(Model):
    basename: str
    reason: State
    pointer_line: int | None
    file_exists: bool
    pointer_lines: tuple[int, ...]


class Kept(Model):
    basename: str
    why: str


class Failure(Model):
    basename: str
    error: str


class PruneReport(Model):
    plan: tuple[Removal, ...]
    applied: bool = False
    kept: tuple[Kept, ...]
    memory_dir: str
    window_days: int
    coverage: Coverage
    backup_dir: str | None = None
    failed: tuple[Failure, ...] = ()
    notes: tuple[str, ...]


def plan_prune(
    survey: Survey, include: Collection[Extra] = (), exclude: Sequence[str] = ()
) -> PruneReport:
    folder = survey.folder
    wanted = {"dead", "hallucinated", *(_EXTRAS[extra] for extra in include)}
    candidates = [
        name
        for name, state in survey.states.items()
        if state in wanted and (name in folder.entries or name in folder.lines_of)
    ]
    excluded, notes = _excluded(survey, exclude, candidates)
    kept = {
        name: why
        for name in candidates
        if (why := "it is excluded" if name in excluded else next(_doubts(survey, name), None))
    }
    going = {name for name in candidates if name not in kept}
    ties = _Ties(survey)
    # Each entry that stays may hold back others.
    while held := {name: why for name in going if (why := next(ties.on(name, going), None))}:
        kept |= held
        going -= held.keys()
    kept |= {p.target: "it leads out of the memory folder" for p in folder.pointers if p.leads_out}
    return PruneReport(
        plan=tuple(_removal(survey, name) for name in sorted(going)),
        kept=tuple(Kept(basename=name, why=why) for name, why in sorted(kept.items())),
        memory_dir=str(folder.path),
        window_days=survey.days,
        coverage=survey.coverage,
        notes=(*survey.notes, *notes),
    )


def _removal(survey: Survey, name: str) -> Removal:
    lines = sorted(set(survey.folder.lines_of.get(name, ())))
    return Removal(
        basename=name,
        reason=survey.states[name],
        pointer_line=min(lines, default=None),
        file_exists=name in survey.folder.entries,
        pointer_lines=tuple(lines),
    )


def _excluded(
    survey: Survey, patterns: Sequence[str], candidates: list[str]
) -> tuple[set[str], list[str]]:
    """A mistyped name stops the prune, or it would delete what it was meant to protect."""
    excluded, notes = set(), []
    for value in patterns:
        # A comma separates names, unless it is part of one.
        parts = [value] if _matching(survey, value) else map(str.strip, value.split(","))
        for pattern in filter(None, parts):
            if found := _matching(survey, pattern):
                excluded |= found
            elif near := get_close_matches(pattern, candidates, n=1, cutoff=0.75):
                raise UsageError(f"--exclude {pattern} matches no entry. Did you mean '{near[0]}'?")
            else:
                notes.append(f"--exclude {pattern} matches no entry.")
    return excluded, notes


def _matching(survey: Survey, pattern: str) -> set[str]:
    """By name, path, subfolder or wildcard, in any case, with or without `.md`."""
    file = fold(PurePath(pattern.replace("\\", "/")).name)
    return {
        name
        for name in survey.states
        if fold(PurePath(name).name) in (file, f"{file}.md")
        or fnmatchcase(fold(name), fold(pattern))
        or fold(name).startswith(f"{file}/")
    }.union(survey.folder.names.called(pattern))


def _doubts(survey: Survey, name: str) -> Iterator[str]:
    """Reasons to keep something that hold whatever else is removed."""
    folder, window = survey.folder, plural(survey.days, "day")
    if not survey.coverage.transcripts:
        yield f"this project has no transcripts from the last {window}"
    if survey.usage.unreadable:
        yield f"the transcript {survey.usage.unreadable[0]} could not be read"
    if folder.index_path.is_symlink():
        yield f"{INDEX} is a link, and others may share it"
    if not folder.index_path.is_file():
        yield f"there is no {INDEX} to judge it by"
    if entry := folder.entries.get(name):
        yield from _entry_doubts(survey, entry, window)
    for line in folder.lines_of.get(name, ()):
        if not folder.index.lines[line - 1].stands_alone:
            yield f"{INDEX}:{line} is part of a longer text, which removing it would break"


def _entry_doubts(survey: Survey, entry: Entry, window: str) -> Iterator[str]:
    folder = survey.folder
    for kind in ("user", "feedback"):
        if kind in entry.types:
            yield f"it is of type {kind}, which works from its index line without being read"
    if entry.touched >= survey.usage.since:
        yield f"it was written on {entry.touched:%Y-%m-%d}, within the last {window}"
    if survey.tallies[entry.name].failures:
        yield "a session tried to read it"
    if Target(folder, entry.name) in survey.usage.unclear:
        yield "a transcript line that could not be understood names it"
    if entry.link_target or not folder.holds(entry.name):
        yield "it is a link, and its file may be read under another name"
    if len(folder.names.at(entry.name)) > 1:
        yield "another entry has the same name but for case or accents"


class _Ties:
    """Reasons to keep something because something else stays."""

    def __init__(self, survey: Survey) -> None:
        self._folder = folder = survey.folder
        self._names_on: dict[int, list[str]] = defaultdict(list)
        self._lines_naming: dict[str, list[int]] = defaultdict(list)
        self._linked_from: dict[str, list[str]] = defaultdict(list)
        for pointer in folder.pointers:
            self._names_on[pointer.line].append(pointer.name)
        for line in folder.index.lines:
            self._names_on[line.number] += ["another link" for link in line.links if not link.paths]
            for name in folder.mentioned_in(line.text):
                self._lines_naming[name].append(line.number)
                self._names_on[line.number].append(name)
        by_path = {folder.real_path / name: name for name in folder.entries}
        for entry in folder.entries.values():
            for name in folder.mentioned_in(entry.text):
                self._linked_from[name].append(entry.name)
            if entry.link_target in by_path:
                self._linked_from[by_path[entry.link_target]].append(entry.name)

    def on(self, name: str, going: set[str]) -> Iterator[str]:
        for line in self._folder.lines_of.get(name, ()):
            for other in self._names_on[line]:
                if other not in going:
                    yield f"it shares {INDEX}:{line} with {other}, which stays"
        for line in self._lines_naming[name]:
            leaving = (other for other in self._names_on[line] if other in going)
            if not any(line in self._folder.lines_of.get(other, ()) for other in leaving):
                yield f"{INDEX}:{line} mentions it"
        for other in self._linked_from[name]:
            if other not in going:
                yield f"{other}, which stays, refers to it"
