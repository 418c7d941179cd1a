"""Reads the history for why the work stopped, and whether it was ever released."""

from collections.abc import Iterator

from pydantic import Field

from graveyard.api import Case, Citation, Finding, GitFacts, Settings, ago, plural, ramp
from graveyard_git.ending import ending
from graveyard_git.releases import release


class GitSettings(Settings):
    """When a project counts as left alone."""

    dormant_days: int = Field(default=90, gt=0, description="Days without a commit by a person.")


def assess(case: Case, settings: GitSettings) -> Iterator[Finding]:
    """Commits by bots, and commits after the as-of date, are not activity."""
    yield from _superseded(case)
    git = case.evidence.facts.git
    days = git.activity_until(case.as_of) if git else []
    if git is None or not days:
        return
    idle = (case.as_of - days[-1].date).days
    yield _recency(days[-1], idle, is_dormant=idle >= settings.dormant_days)
    if git.is_complete and not git.is_shallow:
        yield from _effort(days)
    yield from release(case, git)
    yield from ending(case, git)


def _recency(last: GitFacts.Day, idle: int, *, is_dormant: bool) -> Finding:
    return Finding(
        id="git-forensics/dormant" if is_dormant else "git-forensics/active",
        text=f"{'Work stopped' if is_dormant else 'It is active: the last work was'} "
        f"{ago(idle)}, on {last.date}.",
        citations=(Citation(commit=last.last_commit),),
        strength=1,
        supports=("REVIVE", "EXTRACT") if is_dormant else ("SHIP",),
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
    for other in case.relatives:
        if other.standing == "ahead" and other.shares == "history":
            yield Finding(
                id="git-forensics/superseded",
                text=f"It is an older copy: {other.repo} has all of this work, and more.",
                citations=(case.evidence.cite(), other.citation),
                strength=1,
                supports=("KILL",),
                action=f"Carry on in {other.repo}, and archive this copy.",
            )
            return
        if other.standing == "ahead":
            yield Finding(
                id="git-forensics/superseded",
                text=f"Most of its code lives on in {other.repo}, begun after this one stopped.",
                citations=(other.citation,),
                strength=0.5,
                supports=("KILL",),
                action=f"Check that {other.repo} has all that you need, and archive this one.",
            )
            return
