"""What one source file holds, for judging it as part of a piece."""

import re
from typing import NamedTuple

from graveyard.api import FastPattern, Project

_STUB_MARKS = (
    *("TODO", "FIXME", "todo!", "unimplemented!", "NotImplemented", "ot implemented"),
    *(
        "ot yet implemented",
        "n a real ",
        "laceholder for",
        "or now,",
        "/ Implement ",
        "# Implement ",
    ),
    *("/ Simplified", "# Simplified", "/ Simulate ", "# Simulate "),
)
_VIEW_MARKS = (
    *("document.getElement", "document.querySelector", "document.createElement", "className="),
    *("<div", "@Composable", "some View", "Widget build("),
)
_STUB = FastPattern("|".join(map(re.escape, _STUB_MARKS)))
_VIEW = FastPattern("|".join(map(re.escape, _VIEW_MARKS)))
_VIEW_FILES = (".jsx", ".tsx", ".vue", ".svelte", ".astro", ".html", ".blade.php")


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
    definitions = [item for item in outline.definitions if not outline.is_test_line(item.line)]
    functions = [item for item in definitions if item.kind != "class" and not item.is_test]
    test_share = sum(last - first for first, last in outline.test_spans) / (text.count("\n") + 1)
    return Module(
        path=path,
        lines=round(outline.code_lines * max(0, 1 - test_share)),
        functions=len(functions),
        branches=sum(item.complexity - 1 for item in functions),
        stubs=len(list(_STUB.finditer(text))),
        is_view=path.endswith(_VIEW_FILES) or _VIEW.search(text) is not None,
        public_names=tuple(item.name for item in definitions if item.is_public and not item.parent),
    )
