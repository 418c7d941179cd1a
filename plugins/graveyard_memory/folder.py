"""A memory folder, read once: the index, the entries, and what points where."""

import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from graveyard.api import real_path
from graveyard_memory.entries import Entry, Names, entry_names, is_entry_name, read_entry
from graveyard_memory.index import INDEX, Index, Line, parse_index
from graveyard_memory.links import Link, find_links
from graveyard_memory.locate import Place
from graveyard_memory.sharing import sharers, sharing_notes


class Pointer(NamedTuple):
    line: int
    title: str
    target: str
    """As it is written."""
    name: str
    """The entry that it means, which may not exist."""
    is_broken: bool = False
    leads_out: bool = False


class Folder:
    def __init__(self, place: Place) -> None:
        self.place = place
        self.path = place.memory_dir
        self.real_path = real_path(self.path)
        self.index_path = self.path / INDEX
        names = entry_names(self.path) if self.path.is_dir() else []
        self.entries: dict[str, Entry] = {name: read_entry(self.path, name) for name in names}
        self.names = Names(self.entries.values())

    @cached_property
    def index(self) -> Index:
        data = self.index_path.read_bytes() if self.index_path.is_file() else b""
        return parse_index(data, str(self.index_path))

    @cached_property
    def pointers(self) -> list[Pointer]:
        return [pointer for line in self.index.lines for pointer in self._pointers_on(line)]

    @cached_property
    def lines_of(self) -> dict[str, list[int]]:
        """The index lines of each name inside the folder, whether or not it is on disk."""
        lines = defaultdict(list)
        for pointer in self.pointers:
            if not pointer.leads_out:
                lines[pointer.name].append(pointer.line)
        return dict(lines)

    @cached_property
    def places(self) -> list[Place]:
        """Its own, and those of the projects that share it."""
        return sharers(self.place)

    @property
    def notes(self) -> list[str]:
        """What a reader must know before trusting any result."""
        return [*self._faults(), *sharing_notes(self.places)]

    def _faults(self) -> list[str]:
        if not self.path.is_dir():
            return [f"There is no memory folder at {self.path}. `memory projects` lists them all."]
        if not self.index_path.is_file():
            return [f"{self.path} has no {INDEX}."]
        if self.index.source.is_wide:
            return [f"{INDEX} is in {self.index.source.codec.upper()}. Save it as UTF-8."]
        return []

    def mentioned_in(self, text: str) -> list[str]:
        """Every entry that a text names, by any kind of link or in passing."""
        links = [link for line in text.splitlines() if "[" in line for link in find_links(line)]
        linked = [name for link in links for path in link.paths for name in self.names.called(path)]
        return [*linked, *self.names.within(text), *self.names.within(unquote(text))]

    def _pointers_on(self, line: Line) -> Iterator[Pointer]:
        linked = [pointer for link in line.links for pointer in self._follow(line.number, link)]
        yield from linked
        # No syntax is prescribed, so a bare file name is a pointer too, if there is such a file.
        if line.is_loaded and not line.is_example and not line.links:
            for name in self.names.within(line.text):
                yield Pointer(line.number, name, name, name)

    def _follow(self, line: int, link: Link) -> list[Pointer]:
        if not link.paths:
            return []
        pointer = Pointer(line, link.title, link.target, link.paths[0])
        for path in map(self._relative, link.paths):
            if path in self.entries:
                return [pointer._replace(name=path, is_broken=not _exists(self.path / path))]
            if names := (self.names.called if link.is_wiki else self.names.at)(path):
                # Wrong case works on some file systems only. Either way the file is indexed.
                is_broken = not link.is_wiki and not _exists(self.path / path)
                return [pointer._replace(name=name, is_broken=is_broken) for name in names]
        name = self._relative(link.paths[0])
        exists = any(_exists(base / name) for base in (self.path, self.place.project) if base)
        is_inside = is_entry_name(name) and self.holds(name) and not exists
        return [pointer._replace(name=name, is_broken=not exists, leads_out=not is_inside)]

    def holds(self, name: str) -> bool:
        """Whether a name lies in the folder, with no link on the way to it."""
        parent = (self.real_path / name).parent
        is_absolute = re.match(r"/|[A-Za-z]:|~", name)
        return (
            not is_absolute
            and parent.is_relative_to(self.real_path)
            and real_path(parent) == parent
        )

    def _relative(self, path: str) -> str:
        """From the folder, if the path leads into it, by whatever way."""
        path = posixpath.normpath(os.fsdecode(path.encode("utf-8", "replace")).replace("\0", ""))
        if not path.startswith(("/", "~/", "../")) and not Path(path).is_absolute():
            return path
        whole = Path(path).expanduser() if path.startswith("~/") else self.path / path
        whole = real_path(whole.parent) / whole.name
        is_inside = whole.is_relative_to(self.real_path)
        return (whole.relative_to(self.real_path) if is_inside else whole).as_posix()


def _exists(path: Path) -> bool:
    return os.path.exists(path)
