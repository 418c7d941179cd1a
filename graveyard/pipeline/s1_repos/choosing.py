"""Finding the repositories in a folder, and choosing among them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from graveyard.model.base import Problem
from graveyard.model.errors import GraveyardError
from graveyard.registry.config import Config
from graveyard.repo.discovery import Discovery, discover, select
from graveyard.repo.git import show_path


@dataclass(frozen=True)
class Selection:
    """Which of the repositories found to scan."""

    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    most: int | None = None


@dataclass(frozen=True)
class Found:
    """`paths` are the repositories to scan. The other paths are ready to be shown."""

    root: str
    paths: Sequence[Path]
    without_git: tuple[str, ...]
    problems: Sequence[Problem]


def find_repos(root: Path, chosen: Selection, config: Config) -> Found:
    """Raises GraveyardError, with the likely cause, if there is nothing to scan."""
    found = discover(root)
    paths = select(found.repos, chosen.include, chosen.exclude, chosen.most)
    if not paths:
        raise GraveyardError(_why_nothing(found))
    misspelt = config.near_misses([path.name for path in found.repos])
    problems = [*found.problems, *misspelt, *_idle_filters(found, chosen)]
    return Found(show_path(found.root), paths, tuple(map(show_path, found.without_git)), problems)


def _why_nothing(found: Discovery) -> str:
    root = show_path(found.root)
    if found.repos:
        return (
            f"--include and --exclude leave no repository of the {len(found.repos)} in "
            f"{root}. They match part of a folder's name."
        )
    if found.problems:
        return f"No git repositories were found in {root}. {found.problems[0].message}"
    if outer := next((each for each in found.root.parents if (each / ".git").exists()), None):
        return f"{root} is not a repository, but lies inside one. Scan {show_path(outer)}."
    if found.without_git:
        return (
            f"No git repositories in {root}. {show_path(found.without_git[0])} looks like a "
            "project but is not a repository: run `git init` and commit there first."
        )
    return f"No git repositories in {root}. Give a repository, or a folder of them."


def _idle_filters(found: Discovery, chosen: Selection) -> Iterator[Problem]:
    above = {each for repo in found.repos for each in repo.parents if found.root in each.parents}
    for flag, texts in (("--include", chosen.include), ("--exclude", chosen.exclude)):
        for text in texts:
            if not select(found.repos, [text], []):
                message = f"{flag} '{text}' matches no repository's name."
                if "/" in text or select(list(above), [text], []):
                    message += " It is not tried on the folders above one."
                yield Problem(stage="discover", source="host", message=message, failure=False)
