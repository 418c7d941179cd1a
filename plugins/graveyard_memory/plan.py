"""What a prune would remove, and why it would keep the rest."""

from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches
from fnmatch import fnmatchcase
from pathlib import PurePath
from typing import Literal

from graveyard.api import Model, listing
from graveyard_memory.coverage import Coverage
from graveyard_memory.entries import fold
from graveyard_memory.index import MOST_LINES
from graveyard_memory.reasons_to_keep import References, reasons_to_keep
from graveyard_memory.survey import State, Survey

Extra = Literal["orphans", "broken-pointers"]
_EXTRAS: dict[Extra, State] = {"orphans": "orphan", "broken-pointers": "broken-pointer"}


class Removal(Model):
    basename: str
    reason: State
    pointer_line: int | None
    file_exists: bool
    pointer_lines: tuple[int, ...]
    pointer_texts: tuple[str, ...] = ()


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
    survey: Survey,
    include: Collection[Extra] = (),
    exclude: Sequence[str] = (),
    most_lines: int = MOST_LINES,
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
        if (
            why := "it is excluded"
            if name in excluded
            else next(reasons_to_keep(survey, name), None)
        )
    }
    going = {name for name in candidates if name not in kept}
    references = References(survey)
    # Each entry that stays may hold back others.
    while held := {name: why for name in going if (why := next(references.on(name, going), None))}:
        kept |= held
        going -= held.keys()
    kept |= {p.target: "it leads out of the memory folder" for p in folder.pointers if p.leads_out}
    return PruneReport(
        plan=tuple(_removal(survey, name) for name in sorted(going)),
        kept=tuple(Kept(basename=name, why=why) for name, why in sorted(kept.items())),
        memory_dir=str(folder.path),
        window_days=survey.days,
        coverage=survey.coverage,
        notes=(*survey.notes, *notes, *_never_loaded(survey, going, most_lines)),
    )


def _never_loaded(survey: Survey, going: set[str], most_lines: int) -> Iterator[str]:
    folder, cutoff = survey.folder, survey.folder.index.cutoff(most_lines)
    dead = sorted(name for name in going if survey.states[name] == "dead")
    if hidden := [name for name in dead if cutoff and folder.lines_of[name][0] >= cutoff.line]:
        yield f"Below the cutoff, where no session saw the pointer: {listing(hidden)}."


def _removal(survey: Survey, name: str) -> Removal:
    lines = sorted(set(survey.folder.lines_of.get(name, ())))
    return Removal(
        basename=name,
        reason=survey.states[name],
        pointer_line=min(lines, default=None),
        file_exists=name in survey.folder.entries,
        pointer_lines=tuple(lines),
        pointer_texts=tuple(survey.folder.index.lines[line - 1].text for line in lines),
    )


def _excluded(
    survey: Survey, patterns: Sequence[str], candidates: list[str]
) -> tuple[set[str], list[str]]:
    """A mistyped name protects whatever it resembles, or what it was meant for would go."""
    excluded, notes = set(), []
    for value in patterns:
        # A comma separates names, unless it is part of one.
        parts = [value] if _matching(survey, value) else map(str.strip, value.split(","))
        for pattern in filter(None, parts):
            if found := _matching(survey, pattern):
                excluded |= found
            elif near := get_close_matches(pattern, candidates, len(candidates) + 1, cutoff=0.75):
                excluded.update(near)
                notes.append(f"--exclude {pattern} matches no entry, so it keeps {listing(near)}.")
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
