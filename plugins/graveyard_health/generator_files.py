"""Files that came with a project generator's own, and that the owner never went back to."""

from graveyard.api import Project

_STOCK_FILES = 5
_EXAMPLE_LINES = 40
_LATER_COMMITS = 3


def left_by_generator(project: Project) -> set[str]:
    """Only short ones, and only if work followed: an upload brings the owner's files too."""
    history, files = project.history, project.files
    stock = {path for path, file in files.items() if file.role == "scaffold"}
    own = {file.path for file in project.own_files}
    left, changed, later = set[str](), set[str](), 0
    for commit in (each for each in history.commits if stock and each.id in history.audited):
        changes = history.changes.get(commit.id, ())
        added = {each.path for each in changes if each.status == "added"}
        if later >= _LATER_COMMITS and len(added & stock) >= _STOCK_FILES:
            left |= added - changed
        changed.update(each.path for each in changes)
        later += any(each.path in own for each in changes)
    return {path for path in left if path in files and files[path].lines <= _EXAMPLE_LINES}
