"""The folders of a project, which git does not list."""

import posixpath

from graveyard.api import Project
from graveyard_architecture.startup.readings import once_per_project


@once_per_project
def tracked_folders(project: Project) -> set[str]:
    """Each that holds a tracked file, at any depth."""
    folders: set[str] = set()
    for path in project.files:
        while (path := posixpath.dirname(path)) and path not in folders:
            folders.add(path)
    return folders
