"""The lines by which files are compared."""

import re
from array import array
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from graveyard.api import FastPattern, Project, TreeFile

_NOT_LOGIC = ("//", "#", "/*", "* ", "-- ", "<", "import ", "from ", "using ", "use ", "package ")
# Each example, lesson or migration has to stand alone, so these repeat each other on purpose.
_STANDS_ALONE = re.compile(
    r"(?:^|/)(?:(?:example|sample|demo|tutorial|exercise|migration|starter|fixture|solution)s?"
    r"|benchmarks?|benches|scratch|spikes|experiments|playground"
    r"|migrate|alembic|templates/[^/.]+(?=/)"
    r"|(?:day|lesson|chapter|week)[-_ ]?\d+[^/]*)(?:/|\.\w+$)",
    re.IGNORECASE,
)

_LONG_STRING = FastPattern(
    r"""(\"{3}|'{3}|(?<![\\`])`(?!`)).*?(?<!\\)\1|\br\#".*?"\#|\bR"\(.*?\)"
      | <<[<~-]?["']?([A-Z]{3,})["']?\n.*?\n\s*\2\b""",
    re.DOTALL | re.VERBOSE,
)


class Lines(NamedTuple):
    """What is kept of a file's lines. Their text would not fit in memory for a large project."""

    numbers: Sequence[int]
    hashes: Sequence[int]


class Source:
    """An own source file, read when it is first compared."""

    def __init__(self, project: Project, file: TreeFile) -> None:
        self._project = project
        self._outline = project.outlines.get(file.path)
        self.file = file
        self.path = file.path

    def read_lines(self) -> dict[int, str]:
        """The lines that say something, by number, less indentation, long strings and tests."""
        text = _LONG_STRING.sub(_blank, self._project.read(self.path) or "").split("\n")
        for first, last in self._outline.test_spans if self._outline else ():
            text[first - 1 : last] = [""] * (last - first + 1)
        return {
            number: line
            for number, line in enumerate(map(str.strip, text), 1)
            if len(line) > 4 and not line.startswith(_NOT_LOGIC)
        }

    @cached_property
    def lines(self) -> Lines:
        lines = self.read_lines()
        return Lines(array("I", lines), array("q", map(hash, lines.values())))

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(each.name for each in (self._outline.definitions if self._outline else ()))

    @property
    def importers(self) -> frozenset[str]:
        return self._project.graph.importers.get(self.path, frozenset())

    def likeness(self, other: "Source") -> float:
        """The share of the shorter file that is also in the longer. Tiny files match by chance."""
        # A file that is read from disk has no blob.
        if self.file.blob and self.file.blob == other.file.blob and self.file.lines >= 10:
            return 1
        ours, theirs = set(self.lines.hashes), set(other.lines.hashes)
        return len(ours & theirs) / max(min(len(ours), len(theirs)), 10)


def _blank(string: re.Match[str]) -> str:
    return "\n" * string[0].count("\n") or string[0]


def comparable_sources(project: Project) -> list[Source]:
    """A notebook is left out because most of its lines are the format's own."""
    return [
        Source(project, file)
        for file in project.own_files
        if file.role == "source"
        and not file.path.lower().endswith(".ipynb")
        and not _STANDS_ALONE.search(file.path)
    ]
