"""What the last commits were about."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from graveyard.api import Case, Citation, Finding, GitFacts, listing, plural, quote
from graveyard_git import subjects

_LAST = 5
_FIX_WINDOW = 10
_AWAY_DAYS = 21
_NO_FEATURE_BRANCH = re.compile(r"/(main|master)$|pages|demo|deploy|release")


def ending(case: Case, git: GitFacts) -> Iterator[Finding]:
    """In a loop of fixes, in mid-feature, on a branch, or on polish."""
    recent = [entry for entry in git.recent if entry.date <= case.as_of]
    if not recent:
        return
    yield from _lessons(git)
    yield from _unmerged(case, git, recent[0])
    if abrupt := _fix_loop(git, recent) or _mid_feature(recent):
        yield from abrupt
    else:
        yield from _polish(recent) or _still_building(recent)
        yield from _maintained(recent)


def _cite(entries: Sequence[GitFacts.Entry]) -> tuple[Citation, ...]:
    return tuple(Citation(commit=entry.commit) for entry in entries[:3])


def _resume(entry: GitFacts.Entry) -> str:
    where = f" in {listing(entry.paths, 2)}" if 0 < entry.own_files_changed <= 5 else ""
    return f"Run `git show {entry.commit[:7]}` and carry on from {quote(entry.subject)}{where}."


def _fix_loop(git: GitFacts, recent: Sequence[GitFacts.Entry]) -> list[Finding]:
    window = recent[:_FIX_WINDOW]
    fixes = [entry for entry in window if subjects.FIX.match(entry.subject)]
    share = git.fix_commit_count / git.human_commit_count
    # Fixes spread over months are upkeep. A loop is many of them in a few days.
    if len(fixes) < 6 or share < 0.3 or (fixes[0].date - fixes[5].date).days > 7:
        return []
    return [
        Finding(
            id="git-forensics/fix-loop",
            text=f"It stopped in a loop of fixes: {len(fixes)} of the last {len(window)} commits "
            f"and {git.fix_commit_count} of all {git.human_commit_count}, ending on "
            f"{quote(fixes[0].subject)}.",
            citations=_cite(fixes),
            strength=min(1, share / 0.75),
            supports=("KILL", "REFACTOR"),
            opposes=("SHIP", "REVIVE"),
        )
    ]


def _mid_feature(recent: Sequence[GitFacts.Entry]) -> list[Finding]:
    for age, entry in enumerate(recent[:_LAST]):
        if subjects.RELEASE.match(entry.subject):
            break
        if subjects.is_unfinished(entry.subject):
            which = "its last commit" if age == 0 else "one of its last commits"
            finding = Finding(
                id="git-forensics/mid-feature",
                text=f"It stopped in mid-feature: {which} is {quote(entry.subject)}.",
                citations=_cite([entry]),
                strength=1 - 0.15 * age,
                supports=("REVIVE", "EXTRACT"),
                opposes=("SHIP",),
                action=_resume(entry),
            )
            return [finding]
    return []


def _polish(recent: Sequence[GitFacts.Entry]) -> list[Finding]:
    last = recent[:_LAST]
    polish = [
        entry
        for entry in last
        if subjects.POLISH.search(entry.subject) or subjects.RELEASE.match(entry.subject)
    ]
    if (len(polish) < 2 and last[0] not in polish) or len(recent) < _LAST:
        return []
    return [
        Finding(
            id="git-forensics/ended-on-polish",
            text=f"It ended on polish, with {quote(polish[0].subject)}"
            + (f" and {len(polish) - 1} more like it." if len(polish) > 1 else "."),
            citations=_cite(polish),
            strength=min(1, len(polish) / 4),
            supports=("SHIP",),
        )
    ]


def _still_building(recent: Sequence[GitFacts.Entry]) -> list[Finding]:
    building = [
        entry
        for entry in recent[:_LAST]
        if entry.own_files_changed and not subjects.is_upkeep(entry.subject)
    ]
    if len(building) < 2:
        return []
    return [
        Finding(
            id="git-forensics/no-wind-down",
            text=f"The last commits were still building it, down to {quote(building[0].subject)}, "
            "and no release followed.",
            citations=_cite(building[:1]),
            strength=len(building) / _LAST,
            supports=("REVIVE", "EXTRACT"),
            action=_resume(building[0]),
        )
    ]


def _maintained(recent: Sequence[GitFacts.Entry]) -> Iterator[Finding]:
    """Coming back after weeks for a small repair is what people do with things that they use."""
    visits = [
        entry
        for entry, before in pairwise(recent[: _FIX_WINDOW + 1])
        if (entry.date - before.date).days >= _AWAY_DAYS and subjects.is_upkeep(entry.subject)
    ]
    if visits:
        times = {1: "once", 2: "twice"}.get(len(visits), f"{len(visits)} times")
        yield Finding(
            id="git-forensics/maintained",
            text=f"Its owner came back {times} after weeks away for upkeep alone, last for "
            f"{quote(visits[0].subject)}.",
            citations=_cite(visits),
            strength=min(1, len(visits) / 2),
            supports=("SHIP",),
            opposes=("KILL",),
        )


def _unmerged(case: Case, git: GitFacts, last: GitFacts.Entry) -> Iterator[Finding]:
    # A branch from the last day or before may well have been squashed into this one.
    newer = [
        each
        for each in git.unmerged_branches
        if last.date < each.date <= case.as_of and not _NO_FEATURE_BRANCH.search(each.name)
    ]
    branch = max(newer, key=lambda each: each.ahead, default=None)
    if judged := case.evidence.profile.judged_branch:
        yield Finding(
            id="git-forensics/work-on-branch",
            text=f"The work is on the branch {judged}, which was judged here. It was never "
            "merged, and the checked-out branch is nearly empty.",
            citations=(case.evidence.cite(),),
            strength=1,
            supports=("REVIVE",),
            opposes=("SHIP",),
            action=f"Check out {judged} and merge it.",
        )
    elif branch and branch.ahead > 1:
        yield Finding(
            id="git-forensics/unmerged-work",
            text=f"The newest work was never merged: {plural(branch.ahead, 'commit')} on "
            f"{branch.name}, ending on {quote(branch.subject)}.",
            citations=(Citation(commit=branch.commit),),
            strength=min(1, branch.ahead / 5),
            supports=("REVIVE",),
            opposes=("SHIP",),
            action=f"Check out {branch.name}, finish {quote(branch.subject)}, and merge it.",
        )


def _lessons(git: GitFacts) -> Iterator[Finding]:
    if len(git.lessons) >= 3:
        yield Finding(
            id="git-forensics/lessons",
            text=f"Its commits follow a course, such as {quote(git.lessons[0].subject)}.",
            citations=_cite(git.lessons),
            strength=1,
            supports=("KILL",),
            action="You have had the lesson. Archive it.",
        )
