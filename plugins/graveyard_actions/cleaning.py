"""Plans a clean-up, and carries it out."""

import os
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from pathlib import Path

from pydantic import Field

from graveyard.api import Evidence, GraveyardError, Host, Model
from graveyard_actions.locate import is_repository
from graveyard_actions.outside_links import worktrees
from graveyard_actions.paths import from_report, to_text
from graveyard_actions.rebuildable import Candidate, candidates
from graveyard_actions.removal import is_home_or_above, remove
from graveyard_actions.terminal import Progress
from graveyard_actions.tool_output import half_cleaned_name
from graveyard_actions.tree import Entry, cause, opened, walk


class Folder(Model):
    path: str
    what: str
    proof: str
    bytes: int
    deleted: bool = False
    error: str | None = None


class Kept(Model):
    path: str
    reason: str


class Cleanable(Model):
    """Paths of folders are from the project's. Both are largest first."""

    path: str
    bytes: int = 0
    folders: tuple[Folder, ...] = ()
    kept: tuple[Kept, ...] = ()
    skipped: str | None = Field(default=None, description="Why the project was not searched.")


class Cleaner:
    def __init__(self, host: Host, root: Path, progress: Progress) -> None:
        self._host, self._root, self._progress = host, root, progress
        self._repos = set(host.discover(root))
        # A scan counts worktrees as one project, but each has installed packages of its own.
        linked = {each for repo in self._repos for each in worktrees(repo)}
        self._repos |= {
            each for each in linked if each.is_relative_to(root) and is_repository(each)
        }

    def plan(self, dormant: int | None) -> dict[Path, Cleanable]:
        with self._progress.on("the history"):
            found = self._host.evidence(self._root).evidence if dormant is not None else ()
        evidence = {from_report(each.profile.path): each for each in found}
        plan = {}
        for repo in sorted(self._repos):
            with self._progress.on(repo.name):
                plan[repo] = self._project(repo, dormant, evidence.get(repo))
        return dict(sorted(plan.items(), key=lambda item: -item[1].bytes))

    def _project(self, repo: Path, dormant: int | None, evidence: Evidence | None) -> Cleanable:
        try:
            if not repo.is_relative_to(self._root):
                raise GraveyardError("It is reached through a link.")
            if is_home_or_above(repo):
                raise GraveyardError("It is your home folder, or holds it.")
            found = [(each.size, _shown(each)) for each in self._candidates(repo)]
            if dormant is not None:
                day = _last_work(repo, evidence, [each.path for _, each in found])
                if day > date.today() - timedelta(days=dormant):
                    raise GraveyardError(f"It was worked on {day}.")
        except (OSError, GraveyardError) as error:
            return Cleanable(path=to_text(repo), skipped=to_text(cause(error)))
        found.sort(key=lambda each: -each[0])
        return Cleanable(
            path=to_text(repo),
            bytes=sum(size for size, _ in found),
            folders=tuple(each for _, each in found if isinstance(each, Folder)),
            kept=tuple(each for _, each in found if isinstance(each, Kept)),
        )

    def _candidates(self, repo: Path) -> Iterator[Candidate]:
        has_working_files = os.path.lexists(repo / ".git")
        return candidates(self._host, repo, self._repos) if has_working_files else iter(())

    def apply(self, repo: Path, project: Cleanable) -> Cleanable:
        """Deletes what was listed, if it is proved again now: the question may have waited long."""
        listed = {folder.path for folder in project.folders}
        errors: dict[str, str | None] = {}
        otherwise = "It changed after it was listed."
        try:
            with self._progress.on(repo.name):
                for found in self._candidates(repo) if listed else ():
                    if to_text(found.path) in listed:
                        errors[to_text(found.path)] = found.stays or self._delete(repo, found)
        except (OSError, GraveyardError) as error:
            otherwise = cause(error)
        folders = []
        for folder in project.folders:
            why = errors.get(folder.path, otherwise)
            outcome = {"deleted": not why, "error": to_text(why) if why else None}
            folders.append(folder.model_copy(update=outcome))
        return project.model_copy(update={"folders": tuple(folders)})

    def _delete(self, repo: Path, found: Candidate) -> str | None:
        aside = half_cleaned_name(found.stamps[""].inode)
        try:
            remove(repo / found.path, aside, found.stamps, self._progress)
        except (OSError, GraveyardError) as error:
            return cause(error)
        return None


def _shown(found: Candidate) -> Folder | Kept:
    if found.stays or not found.proof:
        return Kept(path=to_text(found.path), reason=to_text(found.stays))
    what, because, *_ = found.proof
    return Folder(path=to_text(found.path), what=what, proof=to_text(because), bytes=found.size)


def _last_work(repo: Path, evidence: Evidence | None, outputs: Sequence[str]) -> date:
    """The last commit. File times count only with uncommitted work, since a copy renews them."""
    history = evidence and evidence.facts.git
    days = [day.date for day in history.activity] if history else []
    unsaved = evidence and evidence.unsaved_work
    if not days or (unsaved and (unsaved.uncommitted or unsaved.untracked)):

        def enters(entry: Entry) -> bool:
            return entry.name != ".git" and to_text(entry.path) not in outputs

        with opened(repo.parent) as parent:
            entries = walk(parent, repo.name, enters=enters)
            newest = max((each.stat.st_mtime for each in entries if not each.is_folder), default=0)
        days.append(date.fromtimestamp(newest))
    return max(days)
