"""What the last commits were about."""

import re
from collections.abc import Iterator, Sequence

from graveyard.api import Case, Citation, Finding, GitFacts, listing, plural, quote
from graveyard_git import subjects

_LAST = 5
_FIX_WINDOW = 10
_NO_FEATURE_BRANCH = re.compile(r"/(main|master)$|pages|demo|deploy|release")


def ending(case: Case, git: GitFacts) -> Iterator[Finding]:
    """In a loop of fixes, in mid-feature, on a branch, or on polish."""
    recent = [entry for entry in git.recent if entry.date <= case.as_of]
    if not recent:
        return
    yield from _lessons(git)
    yield from _unmerged(case, git, recent[0])
    yield from _fix_loop(git, recent) or _mid_feature(recent) or _polish(recent) or _in_code(recent)


def _cite(entries: Sequence[GitFacts.Entry]) -> tuple[Citation, ...]:
    return tuple(Citation(commit=entry.commit) for entry in entries[:3])


def _resume(entry: GitFacts.Entry) -> str:
    where = f" in {listing(entry.paths, 2)}" if 0 < entry.own_files_changed <= 5 else ""
    return f"Run `git show {entry.commit[:7]}` and carry on from {quote(entry.subject)}{where}."


def _fix_loop(git: GitFacts, recent: Sequence[GitFacts.Entry]) -> list[Finding]:
    window = recent[:_FIX_WINDOW]
    fixes = [entry for entry in window if subjects.FIX.match(entry.subject)]
    share = git.fix_commit_count / git.human_commit_count
    if len(fixes) < 6 or share < 0.3:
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
        if subjects.UNFINISHED.search(entry.subject):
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
    if len(polish) < 2 or len(recent) < _LAST:
        return []
    return [
        Finding(
            id="git-forensics/ended-on-polish",
            text=f"It ended on polish, as finished projects do: {len(polish)} of the last "
            f"{len(last)} commits, such as {quote(polish[0].subject)}.",
            citations=_cite(polish),
            strength=min(1, len(polish) / 4),
            supports=("SHIP",),
        )
    ]


def _in_code(recent: Sequence[GitFacts.Entry]) -> list[Finding]:
    last = recent[:_LAST]
    coding = [entry for entry in last if entry.own_files_changed]
    if len(coding) < min(4, len(last)):
        return []
    return [
        Finding(
            id="git-forensics/no-wind-down",
            text=f"The last commits are still building it, down to {quote(coding[0].subject)}, "
            "with no release or tidying after them.",
            citations=_cite(coding[:1]),
            strength=len(coding) / _LAST,
            supports=("REVIVE", "EXTRACT"),
            action=_resume(coding[0]),
        )
    ]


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
            id="git-forensics/unmerged-work",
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
