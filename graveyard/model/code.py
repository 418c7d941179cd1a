"""What one parse says about a file. Not pydantic models, which are eight times the size."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Literal

from pydantic import TypeAdapter

ImportKind = Literal["static", "lazy", "type", "optional"]
"""When an import runs: as the file loads, later, only in a type checker, or where it may fail."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Definition:
    """A named function, method or class. `class` covers structs, interfaces and the like.

    `complexity` is one more than the decisions between its first and last line, and `nesting`
    is the depth of its conditions and loops. `is_test` is true of test cases only.
    """

    name: str
    kind: Literal["function", "method", "class"]
    line: int
    end_line: int
    parent: str | None = None
    """The name of the definition that it is in."""
    signature: str = ""
    complexity: int = 1
    nesting: int = 0
    is_public: bool = True
    is_test: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Import:
    """One import, with `module` as it was written."""

    module: str
    line: int
    names: tuple[str, ...] = ()
    """The names that it takes from the module."""
    kind: ImportKind = "static"


@dataclass(frozen=True, slots=True, kw_only=True)
class Outline:
    """The structure of a file. `language` names the code parsed, such as a page's scripts.

    `code_lines` leaves out blank lines and comments. `test_spans` holds the first and last lines
    of inline test modules. Grammars reject some valid code, so `error_line` proves no fault.
    """

    language: str
    code_lines: int
    definitions: tuple[Definition, ...] = ()
    imports: tuple[Import, ...] = ()
    namespaces: tuple[str, ...] = ()
    """The packages or namespaces that the file declares."""
    test_spans: tuple[tuple[int, int], ...] = ()
    complexity: int = 1
    error_line: int | None = None

    def is_test_line(self, line: int) -> bool:
        """Whether a line is in an inline test module."""
        return any(first <= line <= last for first, last in self.test_spans)

    def __reduce__(self) -> tuple[Callable[[bytes], Outline], tuple[bytes]]:
        # Between workers, JSON takes a third of the time of frozen dataclasses.
        return _from_json, (_adapter().dump_json(self, exclude_defaults=True),)


@cache
def _adapter() -> TypeAdapter[Outline]:
    return TypeAdapter(Outline)


def _from_json(text: bytes) -> Outline:
    return _adapter().validate_json(text)
