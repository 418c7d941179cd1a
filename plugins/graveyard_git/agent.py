"""Reads the history for why the work stopped, and whether it was ever released."""

from collections.abc import Iterator

from pydantic import Field

from graveyard.api import Case, Citation, Finding, GitFacts, Settings, ago, plural, ramp
from graveyard_git.ending import ending
from graveyard_git.releases import release


class GitSettings(Settings):
    """When a project counts as left alone."""

    dormant_days: int = Field(default=90, gt=0, description="Days without a commit by a person.")
    in_hand_days: int = Field(default=4, ge=0, description="Work this recent argues against KILL.")


def assess(case: Case, settings: GitSettings) -> Iterator[Finding]:
    """Commits by bots, and commits after the as-of date, are not activity."""
    yield from _superseded(case)
    git = case.evidence.facts.git
    days = git.activity_until(case.as_of) if git else []
    if git is None or not days:
        return
    idle = (case.as_of - days[-1].date).days
    yield from _recency(days[-1], idle, settings)
    if git.is_complete and not git.is_shallow:
        yield from _effort(days)
    yield from release(case, git)
    yield from ending(case, git)


def _recency(last: GitFacts.Day, idle: int, settings: GitSettings) -> Iterator[Finding]:
    citations = (Citation(commit=last.last_commit),)
    if idle >= settings.dormant_days:
        yield Finding(
            id="git-forensics/dormant",
            text=f"Work stopped {ago(idle)}, on {last.date}.",
            citations=citations,
            strength=1,
            supports=("REVIVE", "EXTRACT"),
        )
        return
    yield Finding(
        id="git-forensics/active",
        text=f"It is active: the last work was on {last.date}.",
        citations=citations,
        strength=1,
        supports=("SHIP",),
    )
    if idle < settings.in_hand_days:
        yield Finding(
            id="git-forensics/in-hand",
            text="It is still being worked on, so it is too early to give up on it.",
            citations=citations,
            strength=1,
            opposes=("KILL",),
        )


def _effort(days: list[GitFacts.Day]) -> Iterator[Finding]:
    count = sum(day.commits for day in days)
    commits = plural(count, "commit")
    citations = (Citation(commit=days[-1].last_commit), Citation(commit=days[0].last_commit))
    if len(days) >= 6:
        start, end = (f"{day.date:%B %Y}" for day in (days[0], days[-1]))
        period = f"in {end}" if start == end else f"from {start} to {end}"
        yield Finding(
            id="git-forensics/sustained-work",
            text=f"It holds {commits} made on {len(days)} different days, {period}.",
            citations=citations,
            strength=ramp(len(days), 4, 30),
            opposes=("KILL", "EXTRACT"),
        )
    elif count < 40:  # A sound project may well be a hundred commits in two days.
        sittings = "on a single day" if len(days) == 1 else f"on {len(days)} days"
        yield Finding(
            id="git-forensics/brief-work",
            text=f"All the work on it is {commits} {sittings}.",
            citations=citations,
            strength=ramp(len(days), 6, 1) * ramp(count, 40, 10),
            supports=("KILL", "INSUFFICIENT_DATA"),
            opposes=("REVIVE",),
        )


def _superseded(case: Case) -> Iterator[Finding]:
    ahead = [other for other in case.relatives if other.standing == "ahead"]
    if not (other := min(ahead, key=lambda each: each.shares != "history", default=None)):
        return
    name = other.path if other.repo == case.evidence.profile.name else other.repo
    if other.shares == "history":
        yield Finding(
            id="git-forensics/superseded",
            text=f"It is an older copy: {name} has all of its commits, and more.",
            citations=(case.evidence.cite(), other.citation),
            strength=1,
            supports=("KILL",),
            action=f"Carry on in {name}, and archive this copy.",
        )
    else:
        # The later project may only have borrowed from this one, so this alone decides little.
        yield Finding(
            id="git-forensics/succeeded",
            text=f"Much of its code lives on in {name}, begun after this one stopped.",
            citations=(other.citation,),
            strength=1,
            supports=("KILL",),
            action=f"Check that {name} has all that you need, and archive this one.",
        )
