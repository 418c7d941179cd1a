"""What the owner says that a file is: in settings, or by `linguist-*` attributes."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from graveyard.model.base import Role
from graveyard.model.glob_index import GlobIndex
from graveyard.repo.roles.data_files import Sorting
from graveyard.repo.roles.tree import Tree

_LINGUIST_ROLES: dict[str, Role] = {
    "vendored": "vendored",
    "generated": "generated",
    "documentation": "docs",
    "detectable": "data",
}
_LINE = re.compile(r'\s*(?:"((?:[^"\\]|\\.)*)"|([^\s#!]\S*))\s+(.*)')
_ATTRIBUTE = re.compile(rf"([-!]?)linguist-({'|'.join(_LINGUIST_ROLES)})(?:=(\S*))?")
# Matching takes time exponential in the number of wildcards within one name.
_TOO_MANY_WILDCARDS = re.compile(r"(?:\*+[^*/]+){4}\*|(?:\*\*/[^*]*){5}")


class Attribute(NamedTuple):
    """One attribute on one line. `applies` is None where the line unsets it with `!`."""

    pattern: str
    role: Role
    applies: bool | None


def parse_attributes(text: str) -> Iterator[Attribute]:
    """The `linguist-*` attributes of a .gitattributes file, in order."""
    for line in text.split("\n"):
        parts = _LINE.match(line) if "linguist-" in line else None
        if parts is None or (parts[2] or "").startswith("[attr]"):
            continue
        for found in filter(None, map(_ATTRIBUTE.fullmatch, parts[3].split())):
            sign, name, value = found.groups()
            is_set = sign != "-" and value != "false"
            applies = None if sign == "!" else is_set != (name == "detectable")
            yield Attribute(parts[1] or parts[2] or "", _LINGUIST_ROLES[name], applies)


def _matcher(patterns: Sequence[str]) -> Callable[[str], bool]:
    # Imported late: it is slow to load, and most repositories have no marks.
    from pathspec import GitIgnoreSpec

    usable = [pattern for pattern in patterns if not _TOO_MANY_WILDCARDS.search(pattern)]
    try:
        return GitIgnoreSpec.from_lines(usable, backend="simple").match_file
    except (ValueError, re.error):
        # Git lets a malformed pattern match nothing.
        return lambda path: False


class Marks:
    """Settings win over attributes, deeper files over shallower, later lines over earlier."""

    def __init__(self, tree: Tree, settings: Mapping[Role, Sequence[str]]) -> None:
        self._settings = [(role, _matcher(globs)) for role, globs in settings.items() if globs]
        self._attributes = [
            (folder, _matcher([attribute.pattern]), attribute)
            for folder in sorted(f for f in tree.files if tree.has(f, ".gitattributes"))
            for attribute in parse_attributes(tree.read(folder + ".gitattributes"))
        ]
        self._index = GlobIndex([folder + each.pattern for folder, _, each in self._attributes])

    def __bool__(self) -> bool:
        return bool(self._settings or self._attributes)

    def from_settings(self, path: str) -> Sorting | None:
        for role, matches in self._settings:
            if matches(path):
                return Sorting(role, "" if role in ("source", "test") else "marked in settings")
        return None

    def from_attributes(self, path: str) -> dict[Role, bool]:
        """The roles that a file is said to have (True) or not to have (False)."""
        tried = (self._attributes[number] for number in self._index.candidates(path))
        said = {
            attribute.role: attribute.applies
            for folder, matches, attribute in tried
            if path.startswith(folder) and matches(path[len(folder) :])
        }
        return {role: applies for role, applies in said.items() if applies is not None}
