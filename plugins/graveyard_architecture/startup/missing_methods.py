"""Calls of a class's own method, where nothing in the project has that name."""

import re
from collections.abc import Iterator

from graveyard.api import Definition, FastPattern, Hit, Project, listing
from graveyard_architecture.links.reach import Reach
from graveyard_architecture.startup.readings import once_per_file, once_per_project
from graveyard_architecture.web.routes import code_of

_MOST_RELATED = 10
_CALL = re.compile(r"""(?m)^[^"'`\n]*\b(?:self|this)\.(\w+)\(""")
_OWN_CALL = re.compile(r"(?:self|this)\.(\w+)\(")
# A class with a parent, a decorator or computed members may get a method from anywhere.
# Within a nested class or function, `self` or `this` is something else.
_PLAIN = re.compile(r"(?:export (?:default )?)?class \w+(?:\((?:object)?\))?\s*[:{]")
_MAY_ADD_MEMBERS = FastPattern(
    r"setattr\(|__getattr|__dict__|Object\.assign\(this|this\[|\.prototype\b|new Proxy|Mixin|mixin"
    r"|\bfunction\b[ *]*\w* ?\(|\n.*\bclass \w"
)


def missing_methods(project: Project) -> Iterator[Hit]:
    """One hit for each class."""
    for file in Reach(project).live_files("python", "javascript"):
        definitions = project.outlines[file.path].definitions
        classes = [item for item in definitions if item.kind == "class"]
        text = code_of(project, file.path) if classes else ""
        defined, lines = {item.name for item in definitions}, text.split("\n")
        for item in classes:
            code = "\n".join(lines[item.line - 1 : item.end_line])
            if not _PLAIN.match(code) or "@" in "".join(lines[item.line - 2 : item.line - 1]):
                continue
            calls: dict[str, int] = {}
            for found in _CALL.finditer(code) if set(_OWN_CALL.findall(code)) - defined else ():
                name = found[1]
                is_known = name in defined or name in _words(project, file.path)
                if not is_known and name not in _all_words(project):
                    calls.setdefault(name, item.line + code.count("\n", 0, found.end()))
            if calls and not _MAY_ADD_MEMBERS.search(code):
                yield _hit(project, file.path, item, calls)


@once_per_project
def _all_words(project: Project) -> set[str]:
    return {word for file in project.own_files for word in _words(project, file.path)}


@once_per_file
def _words(project: Project, path: str) -> set[str]:
    """The names in a file, other than in a call on `self` or `this`."""
    return set(re.findall(r"(?:self|this)\.\w+\(|(\w+)", project.read(path) or ""))


def _hit(project: Project, path: str, item: Definition, calls: dict[str, int]) -> Hit:
    first, *others = calls.values()
    names = listing([f"{name}()" for name in calls])
    return Hit(
        message=f"{item.name} in {path} calls its own {names}, which nothing defines, "
        f"so line {first} fails when it runs.",
        path=path,
        line=first,
        related=tuple(project.cite(path, line) for line in others[:_MOST_RELATED]),
        key=item.name,
        fix=f"Write {names} in {path}, or remove the call.",
        details={"names": list(calls)},
    )
