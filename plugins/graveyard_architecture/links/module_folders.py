"""The project's folders in which webpack looks for a bare name, as it does in node_modules."""

import posixpath
import re
from collections.abc import Iterator

from graveyard.api import Link, Project
from graveyard_architecture.startup.readings import once_per_project

_SETTINGS = re.compile(r"(?:webpack[^/]*|\.config)\.[cm]?[jt]s\Z")
_MODULES = re.compile(
    r"\bresolve\s*:\s*\{(?:[^{}]|\{[^{}]*\}){0,2000}?\bmodules(?:Directories)?\s*:\s*\[([^][]*)\]"
)
_COMMENT = re.compile(r"(?m)(?:^|\s)//.*")
_ITEM = re.compile(r"(?:\([^()]*\)|[^,()])+")
_STRING = re.compile(r"""["']([\w./-]+)["']""")
_ENDINGS = ("", ".js", ".jsx", ".ts", ".tsx", ".mjs", ".vue", ".json")


def is_in_module_folder(project: Project, link: Link) -> bool:
    """Whether the settings of the importer's package list a folder that holds the module."""
    return any(
        posixpath.join(folder, link.module) + index + ending in project.files
        for folder in _module_folders(project).get(_package_folder(project, link.path), ())
        for index in ("", "/index")
        for ending in _ENDINGS
    )


@once_per_project
def _module_folders(project: Project) -> dict[str, list[str]]:
    folders: dict[str, list[str]] = {}
    for path in filter(_SETTINGS.search, project.files):
        home = _package_folder(project, path)
        listed = _listed(_COMMENT.sub("", project.read(path) or ""))
        folders.setdefault(home, []).extend(posixpath.join(home, folder) for folder in listed)
    return folders


def _listed(settings: str) -> Iterator[str]:
    """Each folder, from its package's root. An item may be a constant that is set above."""
    for item in map(str.strip, _ITEM.findall(",".join(_MODULES.findall(settings)))):
        constant = item.isidentifier() and re.search(rf"\b{item} = (.*)", settings)
        if parts := _STRING.findall(constant[1] if constant else item):
            yield "/".join(part for part in "/".join(parts).split("/") if part.strip("."))


def _package_folder(project: Project, path: str) -> str:
    while (path := posixpath.dirname(path)) and f"{path}/package.json" not in project.files:
        pass
    return path
