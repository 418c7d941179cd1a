"""The glob patterns of the data files, arranged for fast look-up."""

import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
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
        self._wild: list[tuple[str, str, str, T]] = []
        for pattern, value in entries:
            for glob in expand(pattern.lower()):
                if "*" not in glob:
                    self._exact.setdefault(glob, value)
                elif glob.startswith("*.") and "*" not in glob[1:]:
                    self._endings.setdefault(glob[2:], value)
                else:
                    self._wild.append(
                        (glob.partition("*")[0], glob.rpartition("*")[2], glob, value)
                    )
        # Two cheap tests turn nearly every name away, with no expression to compile.
        self._starts = tuple({start for start, *_ in self._wild if start})
        self._ends = tuple({end for start, end, *_ in self._wild if not start})

    def get(self, name: str) -> T | None:
        name = name.lower()
        if name in self._exact:
            return self._exact[name]
        if name.startswith(self._starts) or name.endswith(self._ends):
            for start, end, glob, value in self._wild:
                if name.endswith(end) and name.startswith(start) and fnmatchcase(name, glob):
                    return value
        while name := name.partition(".")[2]:
            if name in self._endings:
                return self._endings[name]
        return None

    def __contains__(self, name: str) -> bool:
        return self.get(name) is not None


def glob_set(patterns: Iterable[str]) -> GlobTable[bool]:
    """For `name in patterns`."""
    return GlobTable((pattern, True) for pattern in patterns)
