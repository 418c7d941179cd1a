"""A project's own files as numbered lines, and excerpts cut from them."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from graveyard.api import Definition, Project
from graveyard_llm.numbered_evidence import LONGEST_LINE, Entry, Line

MOST_LINES = 40
_MOST_CHARACTERS = 1700
_AROUND = 4
_ONLY_BRACKETS = re.compile(r"[\s{}()\[\];,]*|\s*(?:</[\w.]+>\s*)+")
_COMMENT = re.compile(r"\s*(?://|/\*|\*(?:\s|/|$)|#(?:\s|#|$)|--\s|;;|<!--|\"\"\"|''')")


class Listing:
    """One role's reading: no line is given twice."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self._own = {file.path for file in project.own_files}
        self._lines: dict[str, list[Line]] = {}
        self._given: set[tuple[str, int]] = set()

    def lines(self, path: str) -> list[Line]:
        """Those that say something. None for a file that is not the owner's code."""
        if path not in self._lines:
            text = (self.project.read(path) if path in self._own else None) or ""
            every: Iterable[Line] = (Line(*pair) for pair in enumerate(text.split("\n"), 1))
            if path.lower().endswith(".ipynb"):
                every = _cells(every)
            self._lines[path] = [line for line in every if not _ONLY_BRACKETS.fullmatch(line.text)]
        return self._lines[path]

    def functions(self, path: str) -> list[Definition]:
        outline = self.project.outlines.get(path)
        found = outline.definitions if outline else ()
        return [each for each in found if each.kind != "class" and not each.is_test]

    def excerpt(self, why: str, path: str, numbers: Iterable[int] | range) -> Entry | None:
        """As many of these lines as make one excerpt. None if they were all given before."""
        wanted = numbers if isinstance(numbers, range) else set(numbers)
        fresh = [
            line
            for line in self.lines(path)
            if line.number in wanted and (path, line.number) not in self._given
        ]
        kept, room = list[Line](), _MOST_CHARACTERS
        for line in fresh[:MOST_LINES]:
            room -= min(len(line.text.strip()), LONGEST_LINE)
            if room < 0:
                break
            kept.append(line)
        if not kept:
            return None
        self._given.update((path, line.number) for line in kept)
        citation = self.project.cite(path, kept[0].number)
        rest = f"; goes on to line {fresh[-1].number}" if len(kept) < len(fresh) else ""
        # What a comment says of the project is worth no more than what its README says.
        is_self_reported = all(_COMMENT.match(line.text) for line in kept)
        return Entry(
            f"{path} ({why}{rest})",
            (citation,),
            is_self_reported=is_self_reported,
            code=tuple(kept),
        )

    def onward(self, why: str, path: str, first: int = 0) -> Entry | None:
        """A file from one line on, or else from the end of its opening imports."""
        lines = self.lines(path)
        first = first or self._after_imports(path)
        return self.excerpt(why, path, range(first, lines[-1].number + 1)) if lines else None

    def around(self, why: str, path: str, numbers: Iterable[int]) -> Entry | None:
        """Some lines with their neighbours, and the line that opens the function of each."""
        wanted, functions = set[int](), self.functions(path)
        for number in sorted(numbers)[:MOST_LINES]:
            wanted.update(range(number - _AROUND, number + _AROUND + 1))
            wanted.update(each.line for each in functions if each.line <= number <= each.end_line)
        return self.excerpt(why, path, wanted)

    def _after_imports(self, path: str) -> int:
        outline = self.project.outlines.get(path)
        last = 0
        for line in sorted(each.line for each in outline.imports) if outline else ():
            if line - last > (MOST_LINES if last == 0 else 2 * _AROUND):
                break
            last = line
        lines = self.lines(path)
        return last + 1 if len(lines) > MOST_LINES and last < lines[-1].number else 1


def _cells(lines: Iterable[Line]) -> Iterator[Line]:
    """A notebook's source. Its outputs may hold anybody's data."""
    is_source = False
    for number, text in lines:
        text = text.strip()
        if is_source and text.startswith('"'):
            with suppress(ValueError):
                yield Line(number, str(json.loads(text.removesuffix(","))).rstrip())
        else:
            is_source = text == '"source": ['
