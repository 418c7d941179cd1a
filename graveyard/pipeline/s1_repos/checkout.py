"""One repository or folder, ready to be read."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from graveyard.code.cache import digest
from graveyard.model.base import Problem
from graveyard.model.errors import GraveyardError
from graveyard.model.evidence import Profile
from graveyard.pipeline.shared.guard import DAMAGE
from graveyard.pipeline.shared.toolkit import Toolkit
from graveyard.registry.plugins import describe_error
from graveyard.registry.schema import RepoSettings
from graveyard.repo.git import Git, show_path
from graveyard.repo.git_errors import step_for
from graveyard.repo.refs import Refs
from graveyard.repo.snapshot import CommitSnapshot, DiskSnapshot, Snapshot
from graveyard.repo.user import GitUser, read_git_user


@dataclass(frozen=True)
class Checkout:
    """Without `refs`, its files are read from disk."""

    git: Git
    refs: Refs | None
    owner: RepoSettings
    """What the user's configuration says of it."""

    def snapshot(self, commit: str | None) -> Snapshot:
        """The files of a commit, or those on disk."""
        if self.refs is None or commit is None:
            return DiskSnapshot(self.git)
        return CommitSnapshot(self.git, commit, is_partial=self.refs.is_partial)


def git_at(toolkit: Toolkit, path: Path, user: GitUser | None = None) -> Git:
    """git for one repository. Give the `user` to save reading their settings again."""
    user = user or read_git_user(toolkit.limits.git_seconds)
    return Git(path, toolkit.limits.git_seconds, user.trusts(path))


def profile_of(path: Path, commit: str | None, **known: Any) -> Profile:
    """A profile, with the id and the names that come from the repository's place."""
    name = show_path(path.name or path)
    slug = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:40] or "repo"
    repo_id = f"{slug}-{digest(str(path))[:8]}"
    return Profile(id=repo_id, name=name, path=show_path(path), commit=commit, **known)


def unreadable(toolkit: Toolkit, error: Exception) -> Problem:
    """Why a repository gave no result, and what to do."""
    cause = str(error) if isinstance(error, GraveyardError) else describe_error(error)
    advice = "Run `git status` and `git fsck` there to see more."
    if not isinstance(error, GraveyardError):
        advice = "Scan it again with --debug to see where."
    elif step := step_for(cause):
        advice = f"{step}."
    message = toolkit.mask(f"Not scanned: {cause}. {advice}")
    return Problem(stage=DAMAGE, source="git", message=message)
