"""Files that are named outside any import that was resolved, and so may be loaded."""

import posixpath
import re
from collections.abc import Collection, Iterator

from graveyard.api import Project, TreeFile

_LARGEST_SETTINGS = 100_000
_NAME = re.compile(r"/?[\w.-]+")
_STRING = re.compile(r"""["'`]([^"'`\n]*)["'`]""")
_COMMAND = re.compile(r"\b(?:python\d?|node|tsx|bun|run) +(.*)")
_IMPORT = re.compile(r"^import .*", re.MULTILINE)


def mentioned(project: Project, suspects: Collection[str]) -> set[str]:
    """The suspects that a page, a setting, a command or a string names."""
    if not suspects:
        return set()
    names: set[str] = set()
    for path, file in project.files.items():
        if path not in suspects:
            names.update(_names_in(project, file))
    for link in project.graph.links:
        if link.status == "unknown" or (link.status == "external" and "/" in link.module):
            names.add("/" + link.module.rpartition("/")[2])
    # `shop.tasks.send` names the module `shop.tasks`.
    names |= {name.rpartition(".")[0] for name in names if not name.startswith("/")}
    return {path for path in suspects if not names.isdisjoint(_spellings(path))}


def _names_in(project: Project, file: TreeFile) -> Iterator[str]:
    """Names keep a leading slash only where they may be imports that were not parsed."""
    is_parsed = file.path in project.outlines
    is_relevant = file.role != "generated" or file.language is not None
    if file.role in ("vendored", "binary") or not is_relevant:
        return
    if file.size > _LARGEST_SETTINGS and file.role not in ("source", "test"):
        return
    text = project.read(file.path) or ""
    if file.role == "docs":
        text = " ".join(_COMMAND.findall(text) + _IMPORT.findall(text))
    elif is_parsed and not file.path.endswith((".sh", ".ipynb")):
        text = " ".join(_STRING.findall(text))
    for name in set(_NAME.findall(text)):
        yield name.lstrip("/")
        if not is_parsed:
            yield name


def _spellings(path: str) -> list[str]:
    parts = posixpath.splitext(path)[0].split("/")
    dotted = [".".join(parts[start:]) for start in range(max(1, len(parts) - 1))]
    return [posixpath.basename(path), f"{parts[-1]}.js", f"/{parts[-1]}", *dotted]
