"""The reasons to keep something that looks unused. Any one of them is enough."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePath

from graveyard.api import decode_text, plural
from graveyard_memory.entries import Entry, fold
from graveyard_memory.index import INDEX
from graveyard_memory.inline_memories import kind_of, says_something
from graveyard_memory.path_matching import Target
from graveyard_memory.survey import Survey


def reasons_to_keep(survey: Survey, name: str) -> Iterator[str]:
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
        yield from _reasons_to_keep_entry(survey, entry, window)
    for line in (folder.index.lines[number - 1] for number in folder.lines_of.get(name, ())):
        place = f"{INDEX}:{line.number}"
        if not line.stands_alone:
            yield f"{place} is part of a longer text, which removing it would break"
        # While the file is there, its name counts only if its front matter gives no type.
        if kind := kind_of(folder.index, line, "" if entry and entry.types else name):
            yield f"{place} is of type {kind}, which works without its file being read"
        if says_something(line):
            yield f"{place} may say something of its own, which every session loads"
    if entry and not survey.coverage.is_enough:
        yield f"it takes {survey.coverage.needed} to show that it is unused"


def _reasons_to_keep_entry(survey: Survey, entry: Entry, window: str) -> Iterator[str]:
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
    if fold(PurePath(entry.name).name) == fold(INDEX):
        yield "it is the index of a subfolder"
    if len(folder.names.at(entry.name)) > 1:
        yield "another entry has the same name but for case or accents"


class References:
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
        for path in dict.fromkeys(p for place in folder.places for p in place.instruction_files):
            for target in survey.usage.matcher.named_in(decode_text(path.read_bytes()) or ""):
                self._linked_from[target.name].append(str(path))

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
