"""Holds what a document says against the work that came after it."""

import re

from graveyard.api import Project

# The days of later work that halve a statement's certainty. An unfinished project is expected to
# be worked on, and a retired one is not.
_HALVED_BY = {"deprecated": 2, "moved": 3, "throwaway": 10, "unfinished": 20}
_VERSION = re.compile(r"\d\.\d|^v\d")
_DAY = 86_400
_MANY_COMMITS = 10


def still_holds(project: Project, path: str) -> dict[str, float]:
    """For each kind that can go stale: 1, or less if work followed the file's last change."""
    history = project.history
    own = {file.path for file in project.own_files}
    versions = {commit for name, commit in history.tags.items() if _VERSION.search(name)}
    days: set[int] = set()
    releases = 0
    for commit in (each for each in history.commits if each.id in history.audited):
        paths = {change.path for change in history.changes.get(commit.id, ())}
        if path in paths:
            # The notice's own day is its tidying up, and one more may be housekeeping.
            worked = max(sum(day > commit.time // _DAY for day in days) - 1, 0)
            # So may one release, if it only publishes the notice.
            released = releases if worked else max(releases - 1, 0)
            return {kind: 1 / (1 + worked / half + released) for kind, half in _HALVED_BY.items()}
        releases += commit.id in versions
        if not own.isdisjoint(paths):
            days.add(commit.time // _DAY)
    return {}


def is_left_behind(project: Project, path: str) -> bool:
    """Whether at least two thirds of the work on the code came after the file's last change."""
    history, own = project.history, {file.path for file in project.own_files}
    touched = [
        {change.path for change in history.changes.get(commit.id, ())}
        for commit in history.commits
        if commit.id in history.audited
    ]
    last = next((at for at, paths in enumerate(touched) if path in paths), 0)
    is_work = [not own.isdisjoint(paths) for paths in touched]
    return sum(is_work[:last]) >= max(_MANY_COMMITS, 2 * sum(is_work[last:]))


def revisions(project: Project, path: str) -> int:
    """How many commits changed the file once it was there."""
    history = project.history
    changes = (each for commit in history.audited for each in history.changes.get(commit, ()))
    return sum(each.path == path and each.status == "modified" for each in changes)
