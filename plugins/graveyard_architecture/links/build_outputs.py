"""Files and folders that are absent because one of the project's own steps writes them."""

import posixpath
import re
from collections.abc import Iterator

from graveyard.api import Project
from graveyard_architecture.startup.readings import once_per_project

_STEPS = re.compile(
    r"(?:^|/)(?:Makefile|[Jj]ustfile|Taskfile\.ya?ml|\.?goreleaser\.ya?ml|package\.json|hooks/\w+"
    r"|[^/]+\.(?:sh|ps1|bat|mk)|(?:scripts|tools)/[^/]+\.(?:[cm]?[jt]s|py)|\.gitlab-ci\.yml"
    r"|\.travis\.yml|\.github/workflows/[^/]+)\Z"
)
_PATH = r"""["']?([\w.$@{}()/+-]{1,200})"""
_WRITES = tuple(
    map(
        re.compile,
        (
            rf"(?:(?<![=-])>| -[oO]\b| --(?:\w+[-_])?(?:out|dest)[\w-]*|\bbinary:)[ =]*{_PATH}",
            rf"\b(?:mkdir(?: -p)?|tee|touch) +{_PATH}",
            # The last argument, or the one before a closing `.`.
            rf"\b(?:cp|mv|ln|curl|wget|git clone) (?:[^\s&|;]+ +){{0,8}}?(?:\w+:)?{_PATH}"
            r"""["']?(?: +\./?)?[ \t\r]*(?:[&|;\n]|",?\s|\Z)""",
            rf"download-artifact@.*\n(?:.*\n){{0,3}}? *path: *{_PATH}",
            r"""\bwriteFile(?:Sync)?\((?:[\w.]+\([^()\n]{0,80}, *)?["'`]([\w./-]+)""",
        ),
    )
)
_MAKE_RULE = re.compile(r"(?m)^([^\s:=#][^\n:=#]*):(?!=).*\n\t")
# Each is compiled to a module of its own name.
_COMPILED = (".pegjs", ".peggy", ".jison", ".ne", ".grammar", ".coffee", ".res", ".re", ".pyx")


def is_built(project: Project, path: str, *, but_by: str = "") -> bool:
    """Whether a step writes an absent path, or an absent folder above it."""
    stem = posixpath.splitext(path)[0]
    if any(stem + suffix in project.files for suffix in _COMPILED):
        return True
    while path and path not in _folders(project):
        path, _, name = path.rpartition("/")
        if _makers(project).get(name, set()) - {but_by}:
            return True
    return False


@once_per_project
def _makers(project: Project) -> dict[str, set[str]]:
    """For the last part of each output's path, the files whose steps write it."""
    makers: dict[str, set[str]] = {}
    for path in filter(_STEPS.search, project.files):
        if project.files[path].role != "vendored":
            for output in _outputs(path, project.read(path) or ""):
                makers.setdefault(posixpath.basename(output.rstrip("/)")), set()).add(path)
    return makers


def _outputs(path: str, text: str) -> Iterator[str]:
    for writes in _WRITES:
        yield from writes.findall(text)
    if path.endswith(("Makefile", ".mk")):
        rules = " ".join(_MAKE_RULE.findall(text)).split()
        yield from (target for target in rules if "." in target)  # Others may be phony.


@once_per_project
def _folders(project: Project) -> set[str]:
    folders: set[str] = set()
    for path in project.files:
        while (path := posixpath.dirname(path)) and path not in folders:
            folders.add(path)
    return folders
