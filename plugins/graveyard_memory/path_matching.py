"""Recognising paths into memory folders, however a transcript spells them."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from graveyard.api import real_path
from graveyard_memory.entries import fold, is_entry_name
from graveyard_memory.folder import Folder
from graveyard_memory.locate import project_keys, usual_memory_dir

_HOME = re.compile(r"(?<![\w/])~(?=/)|\$HOME\b|\$\{HOME\}")
_WORD = re.compile(r"[^\s;|&<>()=`]+")
_LISTING = re.compile(r"\s*ls\s[^;|&\n]*")
# The files are chosen while the command runs, so it may have opened any of them.
_OPENS_ANY = re.compile(
    r"\bxargs\b|\s-exec\b|\bwhile read\b|\$\((?:ls|find)\b|[$}]\w*\.md|\{[^{}]*,[^{}]*\}"
)
# A search whose output does not say which files it quotes.
_HIDES_NAMES = re.compile(r"\b(?:[ef]?grep|rg)\b[^;|&\n]{0,300}?\s(?:-[a-zA-Z]*h|--no-filename)")


class Target(NamedTuple):
    folder: Folder
    name: str


class PathMatcher:
    """A folder is known by the last two parts of its path, such as `<key>/memory`.

    What comes before them changes with links, containers and moved homes.
    """

    def __init__(self, claude_dir: Path, folders: Sequence[Folder]) -> None:
        ways = defaultdict(list)
        for key in project_keys(claude_dir):
            path = usual_memory_dir(claude_dir, key)
            ways[real_path(path)].append(path)
        self._folders: dict[tuple[str, str], list[Folder]] = defaultdict(list)
        for folder in folders:
            paths = (folder.path, folder.real_path, *ways[folder.real_path], *_links_to(folder))
            for anchor in dict.fromkeys((fold(p.parent.name), fold(p.name)) for p in paths):
                self._folders[anchor].append(folder)
        self._home = Path.home().as_posix()
        # The longest plain run of each name, which no JSON writer escapes.
        runs = (max(re.split(r"[^a-z0-9_.-]", name), key=len) for _, name in self._folders)
        self.needles = tuple(sorted({run.encode() for run in runs}))
        """A line that holds none of these, in lower case, cannot name a memory folder."""

    def at(self, path: str, cwd: str) -> list[Target]:
        """The entry at a path, on disk or not."""
        path = self._plain(path)
        if not re.match(r"/|[A-Za-z]:", path):
            path = f"{self._plain(cwd)}/{path}"
        parts = posixpath.normpath(path).split("/")
        targets = []
        for end in range(2, len(parts)):
            for folder in self._folders.get((fold(parts[end - 2]), fold(parts[end - 1])), ()):
                name = "/".join(parts[end:])
                if is_entry_name(name):
                    targets += [Target(folder, name) for name in folder.names.at(name) or [name]]
        return targets

    def folders_in(self, text: str, cwd: str = "") -> list[Folder]:
        """The folders that a command or a message may concern."""
        text = fold(self._plain(f"{text} {cwd}"))
        return list(
            dict.fromkeys(
                folder
                for (parent, name), folders in self._folders.items()
                if name in text and _names_parent(parent, text)
                for folder in folders
            )
        )

    def opened_by(self, command: str, cwd: str) -> Iterator[Target]:
        """The entries that a command names, outright or by a wildcard."""
        if _LISTING.fullmatch(command):
            return
        words = _WORD.findall(fold(re.sub(r"[\"']", "", command)))
        patterns = [posixpath.basename(word.replace("\\", "/")) for word in words]
        patterns = [pattern for pattern in patterns if re.search(r"[*?]|\[.+\]", pattern)]
        if _OPENS_ANY.search(command):
            patterns = ["*"]
        for folder in self.folders_in(command, cwd):
            named = folder.names.within(command.replace("\\ ", " "))
            opened = ["*"] if not named and _HIDES_NAMES.search(command) else patterns
            for name in folder.entries:
                file = fold(posixpath.basename(name))
                if name in named or any(fnmatchcase(file, pattern) for pattern in opened):
                    yield Target(folder, name)

    def named_in(self, text: str, cwd: str = "") -> list[Target]:
        folders = self.folders_in(text, cwd)
        return [Target(folder, name) for folder in folders for name in folder.names.within(text)]

    def _plain(self, text: str) -> str:
        return _HOME.sub(lambda _: self._home, text.replace("\\", "/"))


def _links_to(folder: Folder) -> Iterator[Path]:
    """People link the folder into their project, and sessions then read it by that name."""
    if project := folder.place.project:
        for parent in (project, project / ".claude"):
            with suppress(OSError):
                links = filter(Path.is_symlink, sorted(parent.iterdir()))
                yield from (link for link in links if real_path(link) == folder.real_path)


def _names_parent(parent: str, text: str) -> bool:
    """Outright, or as in `projects/*shop/memory` and `projects/$KEY/memory`."""
    if parent in text and re.search(rf"{re.escape(parent)}(?![\w-])", text):
        return True
    written = (part.strip("\"'") for part in re.findall(r"projects/([^/\s]{1,300})", text))
    return any("$" in part or fnmatchcase(parent, part) for part in written)
