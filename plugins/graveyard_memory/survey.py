"""One memory folder beside its use: what state each entry is in, and how far to trust that."""

import re
from datetime import UTC, datetime, timedelta
from typing import Literal

from pydantic import Field

from graveyard.api import Model, listing, plural
from graveyard_memory.entries import fold
from graveyard_memory.folder import Folder
from graveyard_memory.moments import Moment, days_ago
from graveyard_memory.transcripts import Tally, Usage

Category = Literal["active", "dead", "missing", "hallucinated"]
State = Literal[Category, "orphan", "broken-pointer"]

# A name that only a transcript knows is printed, so it must not be able to carry its text.
_FILE_NAME = re.compile(r"(?=.{1,100}\Z)[\w./-]+(?: [\w./-]+){0,3}")


class Skipped(Model):
    damaged_lines: int
    oversized_lines: int
    unknown_records: int = Field(description="Counted where they mention the memory folder.")
    unreadable_files: tuple[str, ...]


class Coverage(Model):
    """What the project's transcripts can testify to."""

    days: int = Field(description="How far back they reach, at most the window.")
    transcripts: int
    first_at: Moment | None
    last_at: Moment | None
    skipped: Skipped


class Survey:
    def __init__(self, folder: Folder, days: int) -> None:
        self.folder = folder
        self.days = days
        self.usage = Usage(folder.place.claude_dir, [folder], days_ago(days))
        self.coverage = self._coverage()
        absent = {fold(name): name for name in folder.lines_of if name not in folder.entries}
        self.tallies = {name: Tally() for name in (*folder.entries, *folder.lines_of)}
        for name, tally in self.usage.tallies[folder].items():
            self.tallies[name if name in self.tallies else absent.get(fold(name), name)] = tally
        states = {name: self._state(name) for name in sorted(self.tallies)}
        self.states = {name: state for name, state in states.items() if state}

    def _state(self, name: str) -> State | None:
        tally, is_indexed = self.tallies[name], name in self.folder.lines_of
        if name in self.folder.entries:
            if tally.uses:
                return "active" if is_indexed else "missing"
            return "dead" if is_indexed else "orphan"
        if tally.failures and (is_indexed or _FILE_NAME.fullmatch(name)):
            return "hallucinated"
        return "broken-pointer" if is_indexed else None

    def _coverage(self) -> Coverage:
        usage = self.usage
        spans = usage.spans_of(self.folder.place)
        first = max(usage.since, min(span.first for span in spans)) if spans else None
        return Coverage(
            days=max(1, round((datetime.now(UTC) - first) / timedelta(days=1))) if first else 0,
            transcripts=len(spans),
            first_at=first,
            last_at=max((span.last for span in spans), default=None),
            skipped=Skipped(
                damaged_lines=usage.damaged_lines,
                oversized_lines=usage.oversized_lines,
                unknown_records=usage.unknown_records,
                unreadable_files=tuple(usage.unreadable),
            ),
        )

    @property
    def notes(self) -> list[str]:
        notes = self.folder.notes
        if outside := [pointer.target for pointer in self.folder.pointers if pointer.leads_out]:
            notes.append(f"Not judged, being outside the memory folder: {listing(outside)}.")
        if 0 < self.coverage.days < self.days:
            notes.append(
                f"The transcripts cover only {plural(self.coverage.days, 'day')} of the"
                f" {self.days:,} asked for. An entry that is needed less often looks dead."
            )
        return notes
