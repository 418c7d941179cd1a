"""One memory folder beside its use: what state each entry is in, and how far to trust that."""

import re
from typing import Literal

from graveyard.api import listing, plural
from graveyard_memory.coverage import coverage
from graveyard_memory.entries import fold
from graveyard_memory.folder import Folder
from graveyard_memory.timestamps import days_ago
from graveyard_memory.transcripts import Tally, Usage

Category = Literal["active", "dead", "missing", "hallucinated"]
State = Literal[Category, "orphan", "broken-pointer"]

# A name that only a transcript knows is printed, so it must not be able to carry its text.
_FILE_NAME = re.compile(r"(?=.{1,100}\Z)[\w./-]+(?: [\w./-]+){0,3}")


class Survey:
    def __init__(self, folder: Folder, days: int) -> None:
        self.folder = folder
        self.days = days
        self.usage = Usage(folder.place.claude_dir, [folder], days_ago(days))
        self.coverage = coverage(self.usage, folder.places)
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

    @property
    def notes(self) -> list[str]:
        notes = self.folder.notes
        if outside := [pointer.target for pointer in self.folder.pointers if pointer.leads_out]:
            notes.append(f"Not judged, being outside the memory folder: {listing(outside)}.")
        if self.folder.entries and not self.coverage.is_enough:
            is_narrow = self.days < self.coverage.days_needed
            notes.append(
                f"Nothing counts as unused before {self.coverage.needed}, and the last"
                f" {plural(self.days, 'day')} had {self.coverage.had}."
                f" {'Raise --days' if is_narrow else 'Come back after more work on the project'}."
            )
        return notes
