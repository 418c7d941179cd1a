"""From the paths given to `check` to the projects that they are in."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from graveyard.model.base import Problem
from graveyard.model.disk import real_path
from graveyard.model.errors import GraveyardError
from graveyard.repo.discovery import discover
from graveyard.repo.git import show_path


@dataclass
class Targets:
    """Each repository has the paths in it that were asked for. The empty one is all of it."""

    repos: dict[Path, list[str]] = field(default_factory=dict)
    loose: list[Path] = field(default_factory=list)
    """Files and folders that are in no repository, and hold none."""
    problems: list[Problem] = field(default_factory=list)


def enclosing_repo(path: Path) -> Path | None:
    """The nearest folder with a `.git`, starting at the path itself."""
    return next((each for each in (path, *path.parents) if os.path.lexists(each / ".git")), None)


def find_targets(paths: Sequence[Path], *, may_be_deleted: bool) -> Targets:
    """A staged file may have been deleted from the disk since."""
    targets = Targets()
    for given in paths:
        path = _resolved(given)
        repo = enclosing_repo(path)
        if not os.path.lexists(path) and not (repo and may_be_deleted):
            raise GraveyardError(
                f"{show_path(given)} does not exist. Give files, a repository or a folder of them."
            )
        inner = _repos_under(path, targets, repo) if path != repo and os.path.isdir(path) else []
        for each in inner:
            targets.repos.setdefault(each, []).append("")
        if repo and not (inner and _holds_only(path, inner)):
            name = "" if path == repo else show_path(path.relative_to(repo).as_posix())
            targets.repos.setdefault(repo, []).append(name)
        elif not inner and path not in targets.loose:
            targets.loose.append(path)
    return targets


def _resolved(given: Path) -> Path:
    """A link to a file, inside a repository, is that repository's link."""
    link = real_path(given.parent) / given.name
    is_own_link = os.path.islink(link) and not os.path.isdir(link) and enclosing_repo(link.parent)  # noqa: PTH114
    return link if is_own_link else real_path(given)


def _repos_under(folder: Path, targets: Targets, outer: Path | None) -> list[Path]:
    found = discover(folder)
    if found.repos and not outer:
        targets.problems += found.problems
        targets.problems += [
            Problem(
                stage="discover",
                source="host",
                message=f"{show_path(each)} has no git, and was not read. Name it to check it.",
                failure=False,
            )
            for each in found.without_git
        ]
    return found.repos


def _holds_only(folder: Path, repos: Sequence[Path]) -> bool:
    """Whether it is a folder of repositories, though the home folder around it is one too."""
    tops = {repo.relative_to(folder).parts[:1] for repo in repos if repo.is_relative_to(folder)}
    return all((entry.name,) in tops for entry in folder.iterdir())
