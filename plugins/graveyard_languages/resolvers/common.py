"""What resolvers share: paths, word lists, and reading the project."""

import posixpath
import re
import tomllib
from collections.abc import Iterable, Iterator, KeysView
from functools import cache, cached_property
from importlib import resources

from graveyard.api import HealthFacts, Project, Resolution, Resolver, Table, parse_table

STANDARD = Resolution("standard")
UNKNOWN = Resolution("unknown")
WORD = re.compile(r"[A-Za-z_]\w*")
_STRING = re.compile(r"""["'`]([^"'`\n]{1,200})["'`]""")


def local(*targets: str) -> Resolution:
    """An import of the project's own files."""
    return Resolution("local", targets)


def line_of(found: re.Match[str]) -> int:
    """The line on which a match starts."""
    return found.string.count("\n", 0, found.start()) + 1


def join(*parts: str) -> str:
    """A normalised path. The root is the empty string."""
    path = posixpath.normpath("/".join(filter(None, parts)))
    return "" if path == "." else path


def folder_of(path: str) -> str:
    """The folder that holds a path."""
    return path.rpartition("/")[0]


def ancestors(path: str) -> Iterator[str]:
    """The folders above a path, nearest first, down to the root."""
    while path:
        path = folder_of(path)
        yield path


def nearest(path: str, candidates: Iterable[str]) -> str | None:
    """The candidate that shares most of its path with `path`, and then the shortest."""
    return min(
        candidates,
        key=lambda other: (-len(posixpath.commonprefix([path, other])), len(other), other),
        default=None,
    )


def read_table(project: Project, path: str, syntax: str) -> Table:
    """A configuration file. A damaged one reads as empty: reporting it is not a resolver's job."""
    try:
        return parse_table(project.read(path) or "", syntax)
    except ValueError:
        return Table()


@cache
def word_lists(language: str, section: str) -> dict[str, KeysView[str]]:
    """A section of `data/<language>.toml`, with each string as an ordered set of words."""
    lists = _data(language)[section]
    return {key: dict.fromkeys(words.split()).keys() for key, words in lists.items()}


@cache
def _data(language: str) -> dict[str, dict[str, str]]:
    file = resources.files(__package__).joinpath("data", f"{language}.toml")
    return tomllib.loads(file.read_text(encoding="utf-8"))


class FileResolver(Resolver):
    """A resolver with look-ups over the project's files."""

    suffixes: tuple[str, ...] = ()
    """Of the language's files."""
    mains: tuple[str, ...] = ()
    """Mark the start of a program. Each begins with a literal, which makes it fast to find."""
    loaders: tuple[str, ...] = ()
    """Mark code that works out module names as it runs."""

    def main_line(self, path: str) -> int | None:
        text = "\n" + self.text(path)  # So that a pattern can match the start of the first line.
        for pattern in self.mains:
            if found := re.search(pattern, text):
                return text.count("\n", 0, found.end())
        return 1 if text.startswith(("\n#!/", "\n#! /")) else None

    def text(self, path: str) -> str:
        """A file's text, or nothing."""
        return self.project.read(path) or ""

    def first_file(self, paths: Iterable[str]) -> str | None:
        """The first of the paths that is tracked."""
        files = self.project.files
        return next((path for path in paths if path in files), None)

    def named(self, name: str) -> list[str]:
        """The files with this name, less those of dependencies."""
        files = self.project.files
        return [path for path in self._by_name.get(name, ()) if files[path].role != "vendored"]

    def ending_in(self, tail: str) -> list[str]:
        """The tracked files whose last parts are `tail`."""
        same_name = self._by_name.get(posixpath.basename(tail), ())
        return [path for path in same_name if f"/{path}".endswith(f"/{tail}")]

    def find_file(self, path: str, tail: str) -> str | None:
        """A file beside `path` or, as a search path would allow, the nearest one elsewhere."""
        beside = self.first_file([join(folder_of(path), tail)])
        return beside or nearest(path, self.ending_in(join(tail).lstrip("./")))

    def is_in_library(self, path: str) -> bool:
        """Whether the nearest manifest offers its code to others, or it cannot be told."""
        if self.project.facts.health is None:
            return True
        homes = self._offers_library
        return next((homes[folder] for folder in ancestors(path) if folder in homes), False)

    def may_be_loaded(self, path: str) -> bool:
        """Whether it lies beside a loader, or in a folder that a loader names."""
        folders, words = self._loaders
        return folder_of(path) in folders or not words.isdisjoint(path.split("/")[:-1])

    @cached_property
    def sources(self) -> list[str]:
        """The own files in this language."""
        return [file.path for file in self.project.own_files if file.path.endswith(self.suffixes)]

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        by_name: dict[str, list[str]] = {}
        for path in self.project.files:
            by_name.setdefault(path.rpartition("/")[2], []).append(path)
        return by_name

    @cached_property
    def _offers_library(self) -> dict[str, bool]:
        """For each folder that has a manifest."""
        homes: dict[str, bool] = {}
        for item in (self.project.facts.health or HealthFacts()).manifests:
            if item.ecosystem == self.ecosystem:
                folder = folder_of(item.path)
                homes[folder] = homes.get(folder, False) or item.is_library
        return homes

    @cached_property
    def _loaders(self) -> tuple[set[str], set[str]]:
        folders: set[str] = set()
        words: set[str] = set()
        for path in self.sources:
            text = self.text(path) if self.project.files[path].role == "source" else ""
            if any(re.search(pattern, text) for pattern in self.loaders):
                folders.add(folder_of(path))
                for string in _STRING.findall(text):
                    words.update(() if " " in string else re.split(r"[^\w-]+", string))
        return folders, words - {"src"}
