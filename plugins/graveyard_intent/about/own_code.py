"""The files that show what a project is, without those that it only stands on."""

import re
from collections import Counter
from collections.abc import Sequence

from graveyard.api import Project, TreeFile

_BORROWED = re.compile(
    r"(?i)(?:^|/)(?:libs|external|extern|deps|dependencies|addons|@\w+|components/ui"
    r"|[^/]+/[^/]+-master"
    r"|(?:[^/]*[_-])?doc(?:s|umentation))/"
)
_MOST_COMMITS = 500
_BULK = 20
_PAPERS = (("LaTeX documents", (".tex",), 5), ("test inputs and outputs", (".in", ".out"), 100))
_FEWEST_OWN = 3


def own_code(project: Project) -> list[TreeFile]:
    """The longest first."""
    sources = [file for file in project.own_files if file.role == "source"] or project.own_files
    if any(file.path.startswith("src/") for file in sources):
        # Beside src/, lib/ is what the project stands on, and not what it is.
        sources = [file for file in sources if not file.path.startswith(("lib/", "libs/"))]
    sources = [file for file in sources if not _BORROWED.search(file.path)] or sources
    # A flake beside other things only sets up the tools for them.
    sources = [file for file in sources if file.path not in ("flake.nix", "shell.nix")]
    # In a Unity project, the rest of Assets/ is mostly bought.
    scripts = [file for file in sources if re.search(r"Assets/_?Scripts/", file.path)]
    return sorted(scripts or sources, key=lambda file: -file.lines)


def find_bulk(project: Project) -> tuple[str, list[TreeFile]] | None:
    """Files that are no code, so many that a little code beside them is not the point."""
    for what, endings, fewest in _PAPERS:
        if len(files := [f for f in project.files.values() if f.path.endswith(endings)]) >= fewest:
            return what, files
    return None


def worked_on(project: Project, code: Sequence[TreeFile]) -> list[TreeFile]:
    """Without what came in bulk and was never changed, as a template or a copied library does."""
    history, edits, bulk = project.history, Counter[str](), set[str]()
    paths = {file.path for file in code}
    for commit in history.commits[:_MOST_COMMITS]:
        changes = [each for each in history.changes.get(commit.id, ()) if each.path in paths]
        if len(changes) > _BULK:
            bulk.update(each.path for each in changes if each.status == "added")
        else:
            edits.update(each.path for each in changes)
    own = [file for file in code if edits[file.path] or file.path not in bulk]
    return own if len(own) >= _FEWEST_OWN else list(code)
