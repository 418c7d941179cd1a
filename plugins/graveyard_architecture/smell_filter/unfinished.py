"""Stand-ins and slips matter where something relies on them."""

import re
from collections.abc import Iterator
from functools import cached_property

from graveyard.api import Definition, Project, Smell
from graveyard_architecture.smell_filter.places import SLIGHT

_NO_USE = re.compile(r"\s*(?:# ?\w|//|import (?!.* as ))")
_MOST_CALLERS = 3
_PAPER = re.compile(r"(?i)^readme|\b(?:plans?|planning|roadmap)\b")
_OFFERED = ("@", "[", "#[", "export ", "exports.", "module.exports")
_MOCK_MODE = re.compile(r"(?i)\b(?:mock|demo|offline)[ _-]mode\b|\bUSE_MOCK")
_SAYS_MOCK = re.compile(r"(?i)\b(?:is|are|all|with|uses) mocked\b|\bgemockt")
_ONE_FIELD = re.compile(r"""\s*["']?\w+["']?: *(?:\d+|"[^"]*"|'[^']*'), *(?://|#)""")
_NEVER_CALLED, _MEANT = "never called", "may be meant"


class Unfinished:
    """Each method gives the reason why a smell of its rule falls short, if it does."""

    def __init__(self, project: Project) -> None:
        self._project = project

    def stand_in(self, smell: Smell, path: str) -> str | None:
        """One made-up field of a record is no pretended feature."""
        if self._is_announced:
            return _MEANT
        places = [each.line or 1 for each in smell.citations if each.path == path]
        if all(self._is_idle(path, line, "method") for line in places):
            return _NEVER_CALLED
        lines = (self._project.read(path) or "").split("\n")
        return SLIGHT if all(_ONE_FIELD.match(lines[line - 1]) for line in places) else None

    def unbound_name(self, smell: Smell, path: str) -> str | None:
        """With no program to start, it is a library, whose callers are elsewhere."""
        # Outside Python, those callers see only what is exported.
        is_closed = smell.details.get("reachedFromEntryPoint") or not path.endswith(".py")
        if smell.details.get("atLoad") or not is_closed:
            return None
        places = (each.line or 1 for each in smell.citations)
        is_idle = all(self._is_idle(path, line, "method", "function") for line in places)
        return _NEVER_CALLED if is_idle else None

    def mock_data(self, smell: Smell, path: str) -> str | None:
        has_a_mode = _MOCK_MODE.search(self._project.read("README.md") or "")
        return _MEANT if has_a_mode else self.stand_in(smell, path)

    def _is_idle(self, path: str, line: int, *kinds: str, steps: int = _MOST_CALLERS) -> bool:
        """Whether it is in a definition that only idle code names, and no framework is told of."""
        around = (each for each in self._definitions(path) if each.line <= line <= each.end_line)
        method = next((each for each in around if each.kind in kinds), None)
        if method is None or not steps or _is_hook(method):
            return False
        head = (self._project.read(path) or "").split("\n")[max(method.line - 2, 0) : method.line]
        if any(each.lstrip().startswith(_OFFERED) for each in head):
            return False
        return all(
            (user == path and method.line <= at <= method.end_line)
            or self._is_idle(user, at, *kinds, steps=steps - 1)
            for user, at in self._mentions(method.name)
        )

    def _mentions(self, name: str) -> Iterator[tuple[str, int]]:
        word = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")
        for path, lines in self._sources.items():
            for number, line in enumerate(lines, 1):
                if name in line and word.search(line) and not _NO_USE.match(line):
                    yield path, number

    @cached_property
    def _is_announced(self) -> bool:
        """Whether the README or a plan says that the product runs on mocks."""
        files = self._project.files
        papers = (path for path in files if files[path].role == "docs" and _PAPER.search(path))
        lines = (line for path in papers for line in (self._project.read(path) or "").split("\n"))
        return any(_SAYS_MOCK.search(line) and "test" not in line.lower() for line in lines)

    def _definitions(self, path: str) -> tuple[Definition, ...]:
        outline = self._project.outlines.get(path)
        return tuple(outline.definitions) if outline else ()

    @cached_property
    def _sources(self) -> dict[str, list[str]]:
        """The lines of each source file, with those of inline tests left blank."""
        found = {}
        for file in self._project.own_files:
            if file.role == "source":
                lines = found[file.path] = (self._project.read(file.path) or "").split("\n")
                outline = self._project.outlines.get(file.path)
                for first, last in outline.test_spans if outline else ():
                    lines[first - 1 : last] = [""] * (last - first + 1)
        return found


def _is_hook(method: Definition) -> bool:
    """A framework or the language calls these by their names."""
    return "override" in method.signature or bool(
        re.match(r"_|(?:on|On|ng|do|component)[A-Z_]|[A-Za-z][a-z]*\Z", method.name)
    )
