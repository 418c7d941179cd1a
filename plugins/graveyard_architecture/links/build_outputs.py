"""Files and folders that are absent because one of the project's own steps writes them."""

import posixpath
import re
from collections.abc import Iterator
from itertools import filterfalse
from typing import NamedTuple

from graveyard.api import Project
from graveyard_architecture.folders import tracked_folders
from graveyard_architecture.startup.readings import once_per_project

_STEPS = re.compile(
    r"(?:^|/)(?:Makefile|[Jj]ustfile|Taskfile\.ya?ml|\.?goreleaser\.ya?ml|package\.json|hooks/\w+"
    r"|[^/]+\.(?:sh|ps1|bat|mk)|(?:scripts|tools)/[^/]+\.(?:[cm]?[jt]s|py)|\.gitlab-ci\.yml"
    r"|\.travis\.yml|\.github/workflows/[^/]+)\Z"
)
_PATH = r"""["']?([\w.$@{}()/+-]{1,200})"""
_END = r"""["']?[ \t\r]*(?:[&|;\n]|",?\s|\Z)"""
_ARGUMENTS = r"(?:[^\s&|;]+ +){0,8}?"
_WRITES = tuple(
    map(
        re.compile,
        (
            rf"(?: -[oO]\b| --(?:\w+[-_])?(?:out|dest)[\w-]*+|\bbinary:)[ =]*{_PATH}",
            rf"\b(?:tee|touch) +{_PATH}",
            rf"\b(?:cp|mv|ln|git clone) {_ARGUMENTS}{_PATH}{_END}",
            rf"download-artifact@(?:.{{0,200}}\n){{1,4}}? *path: *{_PATH}",
            r"""\bwriteFile(?:Sync)?\((?:[\w.]+\([^()\n]{0,80}, *)?["'`]([\w./-]+)""",
        ),
    )
)
_REDIRECTS = re.compile(rf"(?<![=-])> *{_PATH}")
_MAKES_FOLDER = re.compile(rf"\bmkdir(?: -p)? +{_PATH}")
# What is downloaded, or copied to `.`, keeps its name.
_BRINGS = re.compile(
    rf"\b(?:(?:curl|wget|git clone) {_ARGUMENTS}\w+:{_PATH}"
    rf"""|(?:cp|mv|ln) {_ARGUMENTS}(?:\w+:)?{_PATH}["']? +\./?){_END}"""
)
_REMOTE_COMMAND = re.compile(r"(?<![\w./-])ssh .*")
_OUTSIDE = re.compile(r"/|\$[{(]?HOME\b")
_UNKNOWN_START = re.compile(r"\A(?:.*[$})][^/$})]*|\.\.(?:/\.\.)*)/")
_MAKE_RULE = re.compile(r"(?m)^([^\s:=#][^\n:=#]*):(?!=).*\n\t")
# Each is compiled to a module of its own name.
_COMPILED = (".pegjs", ".peggy", ".jison", ".ne", ".grammar", ".coffee", ".res", ".re", ".pyx")


class _Output(NamedTuple):
    step: str
    tail: str
    """How its path ends. The folder in which a step runs is seldom known."""
    is_empty: bool


def is_built(project: Project, path: str, *, but_by: str = "", anywhere: bool = False) -> bool:
    """Whether a step writes an absent path, or fills an absent folder above it.

    With `anywhere`, the path may start in any folder.
    """
    stem = posixpath.splitext(path)[0]
    if any(stem + suffix in project.files for suffix in _COMPILED):
        return True
    place = path
    while place and place not in tracked_folders(project):
        for step, tail, is_empty in _outputs_by_name(project).get(posixpath.basename(place), ()):
            is_same = f"/{place}".endswith(f"/{tail}") or (anywhere and tail.endswith(f"/{place}"))
            if is_same and step != but_by and (place == path or not is_empty):
                return True
        place = posixpath.dirname(place)
    return False


@once_per_project
def _outputs_by_name(project: Project) -> dict[str, set[_Output]]:
    outputs: dict[str, set[_Output]] = {}
    for step in filter(_STEPS.search, project.files):
        if project.files[step].role == "vendored":
            continue
        text = _REMOTE_COMMAND.sub("", project.read(step) or "")
        for paths, is_empty in ((_written(step, text), False), (_MAKES_FOLDER.findall(text), True)):
            for path in filterfalse(_OUTSIDE.match, paths):
                tail = _UNKNOWN_START.sub("", posixpath.normpath(path.rstrip(")")))
                output = _Output(step, tail, is_empty)
                outputs.setdefault(posixpath.basename(tail), set()).add(output)
    return outputs


def _written(step: str, text: str) -> Iterator[str]:
    for writes in _WRITES:
        yield from writes.findall(text)
    yield from (posixpath.basename("".join(each).rstrip("/")) for each in _BRINGS.findall(text))
    if not step.endswith(("js", ".ts", ".py")):  # There, `>` compares.
        yield from _REDIRECTS.findall(text)
    if step.endswith(("Makefile", ".mk")):
        rules = " ".join(_MAKE_RULE.findall(text)).split()
        yield from (target for target in rules if "." in target)  # Others may be phony.
