"""The tracked files, seen as folders."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property

from graveyard.model.language import Language
from graveyard.repo.roles.data_files import file_names

_SAMPLED_FILES = 12
_OPENING = 300


def split(path: str) -> tuple[str, str]:
    """The folder, which is empty or ends in `/`, and the name."""
    cut = path.rfind("/", 0, -1) + 1
    return path[:cut], path[cut:].rstrip("/")


def ancestors(path: str) -> Iterator[str]:
    """The folders that hold a path, nearest first, ending with the root."""
    while path:
        path = split(path)[0]
        yield path


def spread(paths: Sequence[str]) -> Sequence[str]:
    """A dozen at most, evenly apart."""
    return paths[:: len(paths) // _SAMPLED_FILES + 1]


def letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


class Tree:
    """Answers questions about a file's neighbours. Folders are written as `split` gives them."""

    def __init__(
        self,
        sizes: Mapping[str, int],
        read: Callable[[str], str | None],
        detect: Callable[[str, str | None], Language | None],
    ) -> None:
        self.sizes = sizes
        self.detect = detect
        self._read = read
        self.files: dict[str, list[str]] = {}
        """The names of the files directly in each folder."""
        for path in sorted(sizes):
            folder, slash, name = path.rpartition("/")
            self.files.setdefault(folder + slash, []).append(name)

    @cached_property
    def _subfolders(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {"": []}
        for folder in self.files:
            below: list[str] = []
            while folder not in found:
                found[folder], below, folder = below, [folder], split(folder)[0]
            found[folder] += below
        return found

    def has(self, folder: str, pattern: str) -> bool:
        """Whether a folder holds a path, a subfolder (`name/`) or a file type (`*.ext`).

        After `*/`, the pattern is tried in each subfolder.
        """
        if pattern.startswith("*/"):
            return any(self.has(f, pattern[2:]) for f in self._subfolders.get(folder, ()))
        if pattern.startswith("*") and pattern.endswith("/"):
            return any(f.endswith(pattern[1:]) for f in self._subfolders.get(folder, ()))
        if pattern.startswith("*"):
            return any(name.endswith(pattern[1:]) for name in self.files.get(folder, ()))
        return folder + pattern in (self._subfolders if pattern.endswith("/") else self.sizes)

    def subfolders(self, folder: str) -> Sequence[str]:
        return self._subfolders.get(folder, ())

    @cached_property
    def readme(self) -> str:
        found = (n for n in self.files.get("", ()) if n.lower().startswith("readme"))
        return self.read(next(found, ""))

    def introduces(self, name: str) -> bool:
        """Whether the README opens with a name, as it does in that package's own repository."""
        return letters(name) in letters(self.readme[:_OPENING])

    def read(self, path: str) -> str:
        return (self._read(path) or "") if path in self.sizes else ""

    def code_in(self, folder: str) -> Iterator[str]:
        """The files directly in a folder whose names say that they are code."""
        for name in self.files.get(folder, ()):
            is_code = self.detect(folder + name, None) and name not in file_names("unread")
            if is_code and not self.is_configuration(folder, name):
                yield folder + name

    def is_configuration(self, folder: str, name: str) -> bool:
        """Whether a file is a tool's settings, even if it is written in a programming language."""
        if name in file_names("not_code"):
            return True
        is_project_root = not folder or self.has(folder, "package.json")
        return is_project_root and name in file_names("not_code_in_project_root")
