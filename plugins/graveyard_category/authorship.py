"""Who made which part of the audited commit, and of the other branches."""

import re

from graveyard.api import Commit, Project
from graveyard_category.facts import Contribution, SideWork

# One from a main branch is how a fork catches up.
_TAKES_IN = re.compile(r"Merge pull request #\d+ from [^/]+/(?!(?:master|main|dev\w*)$)")
_PULL_REQUEST = re.compile(r"\(#\d+\)\s*$|^Merge pull request #")
_WEEK = 7 * 86_400


def contributions(project: Project) -> tuple[tuple[Contribution, ...], int | None]:
    """Each person's part, the latest first, and the person who began it."""
    history = project.history
    if history.lacks_changes:
        return (), None
    people = _people(project)
    own = {file.path: file.lines for file in project.own_files}
    made: dict[int, list[Commit]] = {}
    creators: dict[str, int] = {}
    name_today: dict[str, str] = {}
    touched: dict[int, set[str]] = {}
    founder = None
    for commit in history.commits:
        person = people.get(commit.email, people.get(commit.author))
        if commit.id not in history.audited or person is None:
            continue
        made.setdefault(person, []).append(commit)
        founder = person
        for change in history.changes.get(commit.id, ()):
            path = name_today.get(change.path, change.path)
            if path in own:
                touched.setdefault(person, set()).add(path)
                if change.old_path:
                    name_today[change.old_path] = path
                elif change.status == "added":
                    creators.setdefault(path, person)
    added = dict.fromkeys(made, 0)
    for path, person in creators.items():
        added[person] += own[path]
    tagged = set(history.tags.values())
    parts = tuple(
        Contribution(
            author=person,
            commits=len(commits),
            last_commit=commits[0].id,
            first_commit=commits[-1].id,
            lines_added=added[person],
            lines_touched=sum(own[path] for path in touched.get(person, ())),
            is_by_pull_request=bool(_PULL_REQUEST.search(commits[0].subject)),
            has_maintained=any(
                each.id in tagged or _TAKES_IN.match(each.subject) for each in commits
            ),
            joined_founder=founder is not None and commits[-1].time - made[founder][0].time < _WEEK,
        )
        for person, commits in made.items()
    )
    return parts, founder


def side_work(project: Project) -> tuple[SideWork, ...]:
    """A fork's main branch is often left as it came, with the owner's work beside it."""
    history, people = project.history, _people(project)
    made: dict[int, list[str]] = {}
    for commit in history.commits:
        person = people.get(commit.email, people.get(commit.author))
        if commit.id not in history.audited and person is not None:
            made.setdefault(person, []).append(commit.id)
    return tuple(
        SideWork(author=person, commits=len(ids), last_commit=ids[0])
        for person, ids in made.items()
    )


def _people(project: Project) -> dict[str, int]:
    git = project.facts.git
    return {
        alias: position
        for position, author in reversed(list(enumerate(git.authors if git else ())))
        for alias in author.aliases
        if not author.is_assistant
    }
