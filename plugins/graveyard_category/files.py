"""The files that make up what a repository holds, and places in them."""

import re

from graveyard.api import Citation, Project, TreeFile

_PAPERWORK = re.compile(r"(?i)(?:^|/)(?:\.git\w+|[\w-]*(?:licen[cs]e|copying)[\w.-]*)$")


def written_files(project: Project) -> list[TreeFile]:
    """Code, documents and data that someone put there on purpose."""
    return [
        file
        for file in project.files.values()
        if file.role in ("source", "test", "docs", "data") and not _PAPERWORK.search(file.path)
    ]


def cite_offset(project: Project, path: str, text: str, at: int) -> Citation:
    """The line of a file's text that an offset lies on."""
    return project.cite(path, text.count("\n", 0, at) + 1)
