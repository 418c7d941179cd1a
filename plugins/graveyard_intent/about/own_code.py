"""The files that show what a project is, without those that it only stands on."""

import re

from graveyard.api import Project, TreeFile

_BORROWED = re.compile(
    r"(?i)(?:^|/)(?:libs|external|extern|deps|dependencies|addons|@\w+|components/ui"
    r"|(?:[^/]*[_-])?doc(?:s|umentation))/"
)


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
