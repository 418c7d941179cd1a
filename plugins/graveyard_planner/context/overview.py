"""A project at a glance."""

import posixpath
import re
from collections import Counter

from graveyard.api import Project, plural
from graveyard_planner.context.work_history import unmerged
from graveyard_planner.fitting import Block, within

_MANIFEST = re.compile(
    r"package\.json|pyproject\.toml|requirements\.txt|Cargo\.toml|go\.mod|Gemfile|composer\.json"
    r"|pubspec\.yaml|mix\.exs|Package\.swift|Makefile|[Jj]ustfile"
)
_MOST_MANIFESTS = 3


def overview(project: Project) -> list[Block]:
    """Each is kept short, since the code needs the room."""
    paths = sorted(project.files, key=lambda path: (path.count("/"), path))
    readmes = [path for path in paths if path.lower().startswith("readme")]
    manifests = [path for path in paths if _MANIFEST.fullmatch(posixpath.basename(path))]
    blocks = [(Block("The project", _counts(project), 2), 400)]
    blocks += [(Block("Its source and test files", _tree(project), 2), 700)]
    documents = [path for path in paths if project.files[path].role == "docs"]
    branches = (f"{name}: {' '.join(files)}" for name, files in unmerged(project.history).items())
    blocks += [
        (Block("Its documents", "\n".join(documents)), 150),
        (
            Block("Unmerged branches, not shown, and the files they change", "\n".join(branches)),
            300,
        ),
    ]
    blocks += [
        (Block(f"File {path}", " ".join((project.read(path) or "").split())), 300)
        for path in manifests[:_MOST_MANIFESTS]
    ]
    blocks += [
        (Block(f"File {path}, which may be out of date", project.read(path) or ""), 300)
        for path in readmes[:1]
    ]
    return [within(block, tokens) for block, tokens in blocks]


def _counts(project: Project) -> str:
    own = project.own_files
    counts = {
        "Languages": Counter(file.language or "other" for file in own),
        "Folders with tests": Counter(
            posixpath.dirname(file.path) or "." for file in own if file.role == "test"
        ),
        "Libraries": Counter(link.package for link in project.graph.links if link.package),
        "Files at the top": Counter(path for path in project.files if "/" not in path),
    }
    lines = [
        f"{title}: {', '.join(name for name, _ in found.most_common(20)) or 'none'}"
        + (f" and {len(found) - 20} more" if len(found) > 20 else "")
        for title, found in counts.items()
    ]
    return "\n".join((f"{plural(len(own), 'file')} of source and tests", *lines))


def _tree(project: Project) -> str:
    folders: dict[str, list[str]] = {}
    for file in sorted(project.own_files, key=lambda file: (file.path.count("/"), file.path)):
        folder, name = posixpath.split(file.path)
        folders.setdefault(folder or ".", []).append(name)
    return "\n".join(f"{folder}/: {' '.join(names)}" for folder, names in folders.items())
