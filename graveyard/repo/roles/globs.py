"""The glob patterns of the data files, arranged for fast look-up."""

import fnmatch
import re
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

T = TypeVar("T")

_BRACES = re.compile(r"\{([^{}]*)\}")


def expand(pattern: str) -> Iterator[str]:
    """`a.{js,ts}` gives `a.js` and `a.ts`."""
    if found := _BRACES.search(pattern):
        for choice in found[1].split(","):
            yield from expand(pattern[: found.start()] + choice + pattern[found.end() :])
    else:
        yield pattern


class GlobTable(Generic[T]):
    """Maps patterns to values, ignoring case. `*` matches any text, `/` included.

    An exact name wins over a wildcard, and a plain `*.extension` comes last.
    """

    def __init__(self, entries: Iterable[tuple[str, T]]) -> None:
        self._exact: dict[str, T] = {}
        self._endings: dict[str, T] = {}
        self._wild_values: list[T] = []
        wild = []
        for pattern, value in entries:
            for glob in expand(pattern.lower()):
                if "*" not in glob:
                    self._exact.setdefault(glob, value)
                elif glob.startswith("*.") and "*" not in glob[1:]:
                    self._endings.setdefault(glob[2:], value)
                else:
                    wild.append(f"({fnmatch.translate(glob)})")
                    self._wild_values.append(value)
        self._wild = re.compile("|".join(wild) or "(?!)")

    def get(self, name: str) -> T | None:
        name = name.lower()
        if name in self._exact:
            return self._exact[name]
        if found := self._wild.match(name):
            return self._wild_values[(found.lastindex or 1) - 1]
        while name := name.partition(".")[2]:
            if name in self._endings:
                return self._endings[name]
        return None

    def __contains__(self, name: str) -> bool:
        return self.get(name) is not None


def glob_set(patterns: Iterable[str]) -> GlobTable[bool]:
    """For `name in patterns`."""
    return GlobTable((pattern, True) for pattern in patterns)
