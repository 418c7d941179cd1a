"""What one source file holds, for judging it as part of a piece."""

import re
from typing import NamedTuple

from graveyard.api import Project

_STUB = re.compile(
    r"TODO|FIXME|todo!|unimplemented!|NotImplemented|[Nn]ot (?:yet )?implemented|[Ii]n a real "
    r"|[Pp]laceholder (?:for|impl|logic)|[Ff]or now\b|(?://|#) (?:Implement|Simplified|Simulate)\b"
)
_VIEW_FILE = re.compile(r"\.(?:[jt]sx|vue|svelte|astro|html|erb|blade\.php|razor)$")
_DRAWS = re.compile(
    r"document\.(?:getElement|querySelector|createElement)|className=|@Composable|some View\b"
    r"|Widget build\(|<div\b"
)


class Module(NamedTuple):
    """Inline tests are left out of the counts."""

    path: str
    lines: int
    functions: int
    branches: int
    stubs: int
    is_view: bool
    public_names: tuple[str, ...]


def measure_module(project: Project, path: str) -> Module:
    """Measure a file that has an outline."""
    outline, text = project.outlines[path], project.read(path) or ""
    definitions = [
        item
        for item in outline.definitions
        if not any(first <= item.line <= last for first, last in outline.test_spans)
    ]
    functions = [item for item in definitions if item.kind != "class" and not item.is_test]
    test_share = sum(last - first for first, last in outline.test_spans) / (text.count("\n") + 1)
    return Module(
        path=path,
        lines=round(outline.code_lines * max(0, 1 - test_share)),
        functions=len(functions),
        branches=sum(item.complexity - 1 for item in functions),
        stubs=len(_STUB.findall(text)),
        is_view=bool(_VIEW_FILE.search(path) or _DRAWS.search(text)),
        public_names=tuple(item.name for item in definitions if item.is_public and not item.parent),
    )
