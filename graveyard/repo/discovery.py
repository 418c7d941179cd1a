"""Finding the repositories under a folder, without running anything."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from graveyard.model.base import Problem
from graveyard.model.disk import real_path
from graveyard.model.errors import GraveyardError
from graveyard.repo.git import show_path
from graveyard.repo.local_paths import is_plain_folder
from graveyard.repo.refs import common_dir, read_pointer

_DEPENDENCIES = frozenset(
    """.git .hg .svn node_modules bower_components site-packages __pycache__ .venv .tox .nox
    .gradle .m2 .cargo .rustup .npm .nvm .pyenv .rbenv .cache .local .pub-cache .dart_tool .build
    .next .nuxt .svelte-kit .terraform .stack-work .yarn .Trash DerivedData Pods _deps .Trashes
    $RECYCLE.BIN $Recycle.Bin""".split()  # noqa: SIM905
)
# Outside a project these are ordinary names: ~/code/build may well hold repositories.
_BUILD_FOLDERS = frozenset(
    """build _build dist out target obj vendor deps third_party third-party venv Carthage
    coverage""".split()  # noqa: SIM905
)
_MANIFESTS = frozenset(
    """package.json pyproject.toml setup.py requirements.txt Cargo.toml go.mod pom.xml build.gradle
    build.gradle.kts Gemfile composer.json Package.swift pubspec.yaml mix.exs CMakeLists.txt
    Makefile project.godot index.html""".split()  # noqa: SIM905
)
# A folder has such a name while one of our commands builds or deletes it.
_IN_TRANSIT = ".graveyard-"
_CODE = re.compile(r".\.(py|ipynb|[jt]sx?|go|rs|java|kt|c|cpp|cs|sln|rb|php|swift|dart|lua)$")
_SUBMODULE_PATH = re.compile(rb"^\s*path\s*=\s*\"?(.+?)\"?\s*$", re.MULTILINE)


@dataclass
class Discovery:
    """Repositories are in alphabetical order of their folders' names."""

    root: Path
    repos: list[Path] = field(default_factory=list)
    without_git: list[Path] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def is_dependency_name(name: str) -> bool:
    """Whether a folder of this name, inside a project, holds what was installed or built."""
    return name in _DEPENDENCIES or name in _BUILD_FOLDERS


def is_dependency_folder(path: Path) -> bool:
    """Whether a folder holds installed packages or a tool's state."""
    return path.name in _DEPENDENCIES or os.path.exists(path / "pyvenv.cfg")


def discover(root: Path) -> Discovery:
    """Walk `root`, an absolute path with links resolved."""
    if not os.path.isdir(root):
        cause = "is a file" if os.path.exists(root) else "does not exist"
        raise GraveyardError(f"{show_path(root)} {cause}. Give a repository, or a folder of them.")
    walk = _Walk(Discovery(root))
    while walk.pending:
        walk.visit(*walk.pending.pop())
    found = walk.found
    # A repository's worktrees are one project, listed under its main folder if that is here.
    by_store = {_git_dirs(path)[1]: path for path in sorted(found.repos, key=_is_main_then_name)}
    repos = set(by_store.values())
    found.repos = sorted(repos, key=lambda path: (path.name.casefold(), path))
    # A folder of projects may hold a stray script, and that does not make it a project.
    shelves = {parent for repo in repos for parent in repo.parents}
    loose = set(found.without_git) - shelves
    found.without_git = sorted(path for path in loose if loose.isdisjoint(path.parents))
    found.problems.sort(key=lambda problem: problem.message)
    return found


def select(
    repos: Sequence[Path], include: Sequence[str], exclude: Sequence[str], most: int | None = None
) -> list[Path]:
    """Those whose folder's name has an included text and no excluded one, up to `most`."""

    def has_any(path: Path, texts: Sequence[str]) -> bool:
        return any(text.casefold() in path.name.casefold() for text in texts)

    kept = [p for p in repos if (not include or has_any(p, include)) and not has_any(p, exclude)]
    return kept[:most]


class _Walk:
    def __init__(self, found: Discovery) -> None:
        self.found = found
        self.pending = [(found.root, False, False)]
        self._submodules: set[Path] = set()

    def visit(self, folder: Path, in_repo: bool, in_project: bool) -> None:
        try:
            with os.scandir(folder) as listing:
                entries = list(listing)
        except OSError as error:
            self._note(folder, f"could not be searched: {error.strerror}")
            return
        names = {entry.name for entry in entries}
        if ".git" in names:
            self.found.repos.append(folder)
            self._submodules.update(_submodules(folder) if ".gitmodules" in names else ())
            in_repo = True
        elif {"HEAD", "objects", "refs"} <= names:
            # Inside a repository, a bare one is a test fixture.
            self.found.repos.extend([] if in_repo else [folder])
            return
        elif "pyvenv.cfg" in names:
            return
        elif not in_repo and (names & _MANIFESTS or any(map(_CODE.search, names))):
            self.found.without_git.append(folder)
        in_project = in_project or in_repo or bool(names & _MANIFESTS)
        for entry in entries:
            self._consider(entry, in_repo, in_project, is_top=folder == self.found.root)

    def _consider(
        self, entry: os.DirEntry[str], in_repo: bool, in_project: bool, *, is_top: bool
    ) -> None:
        if is_plain_folder(entry):
            path = Path(entry.path)
            # A stray Makefile among the projects must not hide one that is called `target`.
            is_built = (
                in_project and entry.name in _BUILD_FOLDERS and not os.path.lexists(path / ".git")
            )
            is_state = entry.name in _DEPENDENCIES or entry.name.startswith(_IN_TRANSIT)
            if not (is_built or is_state or path in self._submodules):
                self.pending.append((path, in_repo, in_project))
        elif (not in_project or (is_top and not in_repo)) and os.path.isdir(entry):
            target = real_path(entry.path)
            if os.path.lexists(target / ".git"):
                self.found.repos.append(target)
            elif not target.is_relative_to(self.found.root):
                self._note(Path(entry), "is a link to another folder, and was not searched")

    def _note(self, path: Path, what: str) -> None:
        message = f"{show_path(path)} {what}."
        self.found.problems.append(
            Problem(stage="discover", source="host", message=message, failure=False)
        )


def _submodules(repo: Path) -> list[Path]:
    listing = repo / ".gitmodules"
    try:
        content = listing.read_bytes() if listing.is_file() and not listing.is_symlink() else b""
    except OSError:
        return []
    return [repo / os.fsdecode(path) for path in _SUBMODULE_PATH.findall(content)]


def _git_dirs(repo: Path) -> tuple[Path, Path]:
    """A folder's own git folder, and the one that it shares with other worktrees."""
    marker = repo / ".git"
    own = read_pointer(marker) or (marker if os.path.lexists(marker) else repo)
    return own, common_dir(own)


def _is_main_then_name(repo: Path) -> tuple[bool, Path]:
    own, shared = _git_dirs(repo)
    return own == shared, repo
