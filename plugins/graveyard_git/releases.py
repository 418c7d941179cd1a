"""Whether a project was released, and how much has happened since."""

import re
from collections.abc import Iterator

from graveyard.api import Case, Citation, Finding, GitFacts, plural, quote

_PREVIEW = re.compile(r"alpha|pre|demo|dev|wip|test|poc|snapshot|^v?0\.0\.", re.IGNORECASE)
_VERSION = re.compile(r"^(v|r|rel(ease)?|version)?[-_. ]?\d|\d\.\d", re.IGNORECASE)
_FEW_COMMITS = 15


def release(case: Case, git: GitFacts) -> Iterator[Finding]:
    """A release counts for less when it was a preview, or when work went on long after it."""
    tags = [
        tag
        for tag in git.tags
        if tag.is_merged and tag.date <= case.as_of and _VERSION.search(tag.name)
    ]
    bumps = [entry for entry in git.releases if entry.date <= case.as_of]
    if tags and not (bumps and bumps[0].date > tags[0].date):
        name, commit, day = tags[0].name, tags[0].commit, tags[0].date
        text = f"It was released as {name} on {day}"
        text += f", the latest of {len(tags)} tags" if len(tags) > 1 else ""
    elif bumps:
        name, commit, day = bumps[0].subject, bumps[0].commit, bumps[0].date
        text = f"Its history records a release on {day} ({quote(name)})"
    else:
        return
    recent = [entry.commit for entry in git.recent if entry.date <= case.as_of]
    later_days = (each.commits for each in git.activity_until(case.as_of) if each.date > day)
    since = recent.index(commit) if commit in recent else sum(later_days)
    strength = 1 if len(tags) + len(bumps) > 1 else 0.7 if tags else 0.3
    strength *= 0.3 if _PREVIEW.search(name) else 1
    strength *= 1 if since <= _FEW_COMMITS else 0.4
    if since:
        action = f"Release the {plural(since, 'commit')} made since {commit[:7]}, or leave it be."
    else:
        action = "It is released. Tell someone about it, and move on."
    yield Finding(
        id="git-forensics/released",
        text=f"{text}, with {plural(since, 'commit') if since else 'no commit'} since.",
        citations=(Citation(commit=commit),),
        strength=strength,
        supports=("SHIP",),
        opposes=("KILL",),
        action=action,
    )
