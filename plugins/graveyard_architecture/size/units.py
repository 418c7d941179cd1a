"""The pieces into which a file could be split."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from graveyard.api import Definition, Outline, Project, TreeFile, is_archive_or_exercise


class Unit(NamedTuple):
    """A definition, with those directly inside it."""

    definition: Definition
    members: list["Unit"]

    @property
    def own_complexity(self) -> int:
        """Its complexity without that of its members."""
        return self.definition.complexity - decisions(self.members)


def outlined_sources(project: Project) -> Iterator[tuple[TreeFile, Outline]]:
    """The files whose size says something."""
    for file in project.own_files:
        outline = project.outlines.get(file.path)
        # A notebook is long by nature, and nobody will split a file that has been put away.
        is_exempt = file.path.lower().endswith(".ipynb") or is_archive_or_exercise(file.path)
        if outline and file.role == "source" and not is_exempt:
            yield file, outline


def span(definition: Definition) -> int:
    return definition.end_line - definition.line + 1


def body(definition: Definition, text: Sequence[str]) -> str:
    return "\n".join(text[definition.line - 1 : definition.end_line])


def decisions(units: Sequence[Unit]) -> int:
    return sum(unit.definition.complexity - 1 for unit in units)


def is_test(definition: Definition, outline: Outline) -> bool:
    return definition.is_test or outline.is_test_line(definition.line)


def nest(outline: Outline) -> list[Unit]:
    """The outermost definitions of a file, inline tests included."""
    outermost: list[Unit] = []
    enclosing: list[Unit] = []
    for definition in outline.definitions:
        while enclosing and not _holds(enclosing[-1].definition, definition):
            enclosing.pop()
        unit = Unit(definition, [])
        (enclosing[-1].members if enclosing else outermost).append(unit)
        enclosing.append(unit)
    return outermost


def walk(units: Sequence[Unit]) -> Iterator[Unit]:
    """Each unit, followed by all that it holds."""
    pending = list(reversed(units))
    while pending:
        unit = pending.pop()
        yield unit
        pending += reversed(unit.members)


def movable(units: Sequence[Unit], file_lines: int) -> list[Definition]:
    """A class or component that fills much of its file can only be split member by member."""
    pieces, pending = [], list(reversed(units))
    while pending:
        unit = pending.pop()
        lines = span(unit.definition)
        in_members = sum(span(member.definition) for member in unit.members)
        if lines > file_lines / 3 and in_members > lines / 4:
            pending += reversed(unit.members)
        else:
            pieces.append(unit.definition)
    return pieces


def _holds(outer: Definition, inner: Definition) -> bool:
    return inner.line <= outer.end_line and inner.end_line <= outer.end_line
