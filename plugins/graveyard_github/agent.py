"""What GitHub's answers say for a verdict. A finding links to a page, and quotes no stranger."""

from collections.abc import Iterator
from math import log

from graveyard.api import (
    Case,
    Citation,
    Finding,
    GitHubFacts,
    Observation,
    Signal,
    listing,
    plural,
    quote,
    ramp,
    shell_word,
)

_ACTIVE_DAYS = 90


class Hosted:
    """What the signals are given."""

    def __init__(self, case: Case, github: GitHubFacts) -> None:
        self.case = case
        self.github = github
        self.git = git = case.evidence.facts.git
        aliases = {alias.casefold() for a in (git.authors if git else ()) for alias in a.aliases}
        self.has_users_commits = not aliases.isdisjoint(case.identity)
        days = git.work_until(case.as_of) if git else []
        self.last_worked = days[-1].date if days else None

    def cite(self, url: str | None = None) -> Citation:
        return Citation(commit=self.case.evidence.cite().commit, url=url or self.github.url)

    @property
    def is_retired(self) -> bool:
        """Archived, and not carried on elsewhere. No date of archiving is given, only a bound."""
        worked, changed = self.last_worked, self.github.updated_at
        is_active = worked and (self.case.as_of - worked).days < _ACTIVE_DAYS
        is_carried_on = is_active and worked and changed and worked > changed.date()
        return self.github.is_archived and not is_carried_on

    @property
    def is_users_to_keep(self) -> bool:
        """Those who use a retired project, or someone else's, are no reason to keep this clone."""
        return not self.is_retired and (self.has_users_commits or not self.case.identity)


@Signal.define("github/used", opposes=("KILL",), category="product")
def used(hosted: Hosted) -> Observation | None:
    """It has stars or forks. Two count for nothing, and fifty give full strength."""
    github = hosted.github
    counts = {"star": github.stars, "fork": github.forks}
    if not hosted.is_users_to_keep or sum(counts.values()) < 1:
        return None
    words = listing([plural(count, noun) for noun, count in counts.items() if count])
    strength = ramp(log(sum(counts.values())), log(2), log(50))
    return Observation(f"People have found it: {words} on GitHub.", (hosted.cite(),), strength)


@Signal.define("github/waited-on", opposes=("KILL",), category="product")
def waited_on(hosted: Hosted) -> Observation | None:
    """Other people's pull requests or issues have gone stale. Three people give full strength."""
    github = hosted.github
    if not (waiting := github.waiting) or not hosted.is_users_to_keep or github.is_archived:
        return None
    people = len({item.author for item in waiting})
    pulls = sum(item.is_waiting for item in github.stale_pull_requests)
    counts = {"pull request": pulls, "issue": len(waiting) - pulls}
    words = listing([plural(count, noun) for noun, count in counts.items() if count])
    since = min(item.updated_at for item in waiting).date()
    return Observation(
        f"{plural(people, 'person is', 'people are')} waiting on {words}, "
        f"{'the oldest ' if waiting[1:] else ''}untouched since {since}.",
        [hosted.cite(item.url) for item in waiting[:3]],
        ramp(people, -1, 3),
        f"Answer or close {'pull request' if pulls else 'issue'} {waiting[0].number} on GitHub.",
    )


@Signal.define(
    "github/archived",
    supports=("KILL",),
    opposes=("SHIP", "REVIVE", "REFACTOR", "EXTRACT"),
)
def archived(hosted: Hosted) -> Observation | None:
    """Its owner has archived it on GitHub, and is not working on it elsewhere."""
    if not hosted.is_retired:
        return None
    name = shell_word(hosted.case.evidence.profile.name, "REPO")
    action = f"Put this clone away too, with `graveyard archive add {name}`."
    return Observation("Its owner has archived it on GitHub.", (hosted.cite(),), action=action)


@Signal.define("github/released", supports=("SHIP",), opposes=("KILL",))
def released(hosted: Hosted) -> Observation | None:
    """It has a release on GitHub. Weaker for a preview, or if its tag is already counted."""
    if not (release := hosted.github.latest_release) or hosted.is_retired:
        return None
    is_tagged = any(tag.name == release.tag for tag in (hosted.git.tags if hosted.git else ()))
    return Observation(
        f"It was {'previewed' if release.is_prerelease else 'released'} on GitHub as "
        f"{quote(release.tag, 40)} on {release.published_at.date()}.",
        (hosted.cite(release.url),),
        (0.3 if release.is_prerelease else 1) * (0.4 if is_tagged else 1),
        None if is_tagged else "It is released. Run `git fetch --tags`: this clone lacks the tag.",
    )


@Signal.define("github/untouched-fork", category="fork")
def untouched_fork(hosted: Hosted) -> Observation | None:
    """It is a fork on GitHub, with no commit of the user's and none since it was forked."""
    github, git = hosted.github, hosted.git
    if not (github.parent and github.created_at and git and git.activity):
        return None
    # A commit on the very day of the fork may have come after it.
    if hosted.has_users_commits or git.activity[-1].date >= github.created_at.date():
        return None
    text = f"It is a fork of {github.parent}, with no commit since it was forked."
    return Observation(text, (hosted.cite(),))


SIGNALS = (used, waited_on, archived, released, untouched_fork)


def assess(case: Case) -> Iterator[Finding]:
    if case.github:
        yield from Signal.findings(SIGNALS, Hosted(case, case.github))
