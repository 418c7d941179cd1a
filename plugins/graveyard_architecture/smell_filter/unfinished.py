"""Stand-ins and slips matter where something relies on them."""

import re
from collections import Counter
from functools import cached_property

from graveyard.api import Definition, Project, Smell
from graveyard_architecture.smell_filter.places import SLIGHT

_WORD = re.compile(r"\w++")
_OFFERED = ("@", "[", "#[", "export ", "exports.", "module.exports")
_SAYS_MOCK = re.compile(r"(?i)\b(?:mock|demo|offline)[ _-]mode\b|\bUSE_MOCK")
_ONE_FIELD = re.compile(r"""\s*["']?\w+["']?: *(?:\d+|"[^"]*"|'[^']*'), *(?://|#)""")
_NEVER_CALLED, _MEANT = "never called", "may be meant"


class Unfinished:
    """Each method gives the reason why a smell of its rule falls short, if it does."""

    def __init__(self, project: Project) -> None:
        self._project = project

    def stand_in(self, smell: Smell, path: str) -> str | None:
        """One made-up field of a record is no pretended feature."""
        places = [each.line or 1 for each in smell.citations if each.path == path]
        if all(self._is_idle(path, line, "method") for line in places):
            return _NEVER_CALLED
        lines = (self._project.read(path) or "").split("\n")
        return SLIGHT if all(_ONE_FIELD.match(lines[line - 1]) for line in places) else None

    def unbound_name(self, smell: Smell, path: str) -> str | None:
        """With no program to start, it is a library, whose callers are elsewhere."""
        if smell.details.get("atLoad") or not smell.details.get("reachedFromEntryPoint"):
            return None
        places = (each.line or 1 for each in smell.citations)
        is_idle = all(self._is_idle(path, line, "method", "function") for line in places)
        return _NEVER_CALLED if is_idle else None

    def mock_data(self, smell: Smell, path: str) -> str | None:
        is_announced = _SAYS_MOCK.search(self._project.read("README.md") or "")
        return _MEANT if is_announced else self.stand_in(smell, path)

    def _is_idle(self, path: str, line: int, *kinds: str) -> bool:
        """Whether it is in a definition that nothing names, and that no framework is told of."""
        around = (each for each in self._definitions(path) if each.line <= line <= each.end_line)
        method = next((each for each in around if each.kind in kinds), None)
        if method is None or self._mentions[method.name] > 1 or _is_hook(method):
            return False
        head = (self._project.read(path) or "").split("\n")[max(method.line - 2, 0) : method.line]
        return not any(each.lstrip().startswith(_OFFERED) for each in head)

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

    @cached_property
    def _mentions(self) -> Counter[str]:
        return Counter(
            w for lines in self._sources.values() for w in _WORD.findall("\n".join(lines))
        )


def _is_hook(method: Definition) -> bool:
    """A framework or the language calls these by their names."""
    return "override" in method.signature or bool(
        re.match(r"_|(?:on|On|ng|do|component)[A-Z_]|[A-Za-z][a-z]*\Z", method.name)
    )
