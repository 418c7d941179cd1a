"""Whether a project was released, and how much has happened since."""

import re

from graveyard.api import Citation, GitFacts, Observation, Signal, quote, ramp
from graveyard_git.housekeeping import is_built_pages
from graveyard_git.signals.timeline import Timeline

_PREVIEW = re.compile(r"alpha|pre|demo|dev|wip|test|poc|snapshot|^v?0\.0\.", re.IGNORECASE)
_VERSION = re.compile(r"^(v|r|rel(ease)?|version)?[-_. ]?\d|\d\.\d", re.IGNORECASE)
_FEW_COMMITS = 15
_YEAR = 365


def _version_tags(past: Timeline) -> list[GitFacts.Tag]:
    # An import from Subversion keeps each earlier state of a tag as `name@revision`.
    tags = (tag for tag in past.git.tags if not re.search(r"@\d+$", tag.name))
    return [tag for tag in tags if tag.date <= past.case.as_of and _VERSION.search(tag.name)]


@Signal.define("git-forensics/released", supports=("SHIP",), opposes=("KILL",))
def released(past: Timeline) -> Observation | None:
    """It has a version tag or a release commit. Weaker for a preview, or if much work followed."""
    git, as_of = past.git, past.case.as_of
    tags = [tag for tag in _version_tags(past) if tag.is_merged]
    bumps = [entry for entry in git.releases if entry.date <= as_of]
    if tags and not (bumps and bumps[0].date > tags[0].date):
        name, commit, day = tags[0].name, tags[0].commit, tags[0].date
        text = f"It was released as {name}, a tag on a commit of {day:%B %Y}"
    elif bumps:
        name, commit, day = bumps[0].subject, bumps[0].commit, bumps[0].date
        text = f"A commit of {day} names a version ({quote(name)})"
    else:
        return None
    recent = [entry for entry in git.recent if entry.date <= as_of]
    ids = [entry.commit for entry in recent]
    later_days = (each.commits for each in git.activity_until(as_of) if each.date > day)
    since = ids.index(commit) if commit in ids else sum(later_days)
    strength = 1 if len(tags) + len(bumps) > 1 else 0.7 if tags else 0.3
    strength *= 0.3 if _PREVIEW.search(name) else 1
    strength *= 1 if since <= _FEW_COMMITS else 0.4
    if since > _FEW_COMMITS or any(tag.date > day for tag in _version_tags(past)):
        # What later work or a later tag has overtaken is seldom what users have.
        action = "There is nothing to do, unless users are waiting for a new version."
    elif any(each.own_files_changed or each.lacks_changes for each in recent[:since]):
        action = (
            f"Read `git log {commit[:7]}..` for what came after {quote(name, 40)}, and put out a "
            "new version if users need any of it."
        )
    else:
        action = "It is released, and there is nothing to do."
    return Observation(
        f"{text}, with commits since." if since else f"{text}.",
        (Citation(commit=commit),),
        strength,
        action,
    )


@Signal.define("git-forensics/put-online", supports=("SHIP",), opposes=("KILL",))
def put_online(past: Timeline) -> Observation | None:
    """A build of it was committed to the branch that GitHub Pages serves."""
    built = (each for each in past.git.unmerged_branches if is_built_pages(each.name))
    if not (branch := next((each for each in built if each.date <= past.case.as_of), None)):
        return None
    return Observation(
        f"It has a branch for publishing, {branch.name}, last updated in {branch.date:%B %Y}.",
        (Citation(commit=branch.commit),),
    )


@Signal.define("git-forensics/mature", opposes=("REFACTOR", "REVIVE", "EXTRACT"), is_decisive=True)
def mature(past: Timeline) -> Observation | None:
    """It has had many releases over a long time."""
    # Large projects tag their releases on branches that are never merged back.
    tags = [tag for tag in _version_tags(past) if not _PREVIEW.search(tag.name)]
    if not tags:
        return None
    first, last = min(tags, key=lambda tag: tag.date), max(tags, key=lambda tag: tag.date)
    return Observation(
        f"It has kept shipping: {len(tags)} releases from {first.date:%B %Y} to {last.date:%B %Y}.",
        (Citation(commit=last.commit), Citation(commit=first.commit)),
        ramp(len(tags), 5, 15) * ramp((last.date - first.date).days, _YEAR / 6, _YEAR),
    )
