"""The files in which a project's own tooling is looked for."""

import re

from graveyard.api import Project

_FIXTURES = re.compile(r"(?:^|/)(?:_*fixtures?_*|testdata|test[-_]data)/")


def own_paths(project: Project) -> list[str]:
    """Every path but those of dependencies, build output and test fixtures."""
    kept = {
        path: path.rpartition("/")[0]
        for path, file in project.files.items()
        if file.role != "vendored" and not _FIXTURES.search(path)
    }
    # Lock files are generated too, but lie beside files that are not.
    roles = project.files
    folders = {at for path, at in kept.items() if roles[path].role not in ("generated", "binary")}
    return [path for path, folder in kept.items() if folder in folders]
