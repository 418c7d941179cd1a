"""What the last commits were about."""

import re
from collections.abc import Sequence
from itertools import takewhile

from graveyard.api import Citation, GitFacts, Observation, Signal, plural, quote, ramp, shell_word
from graveyard_git import subjects
from graveyard_git.signals.timeline import Timeline

_LAST = 5
_WINDOW = 10
_NO_FEATURE_BRANCH = re.compile(
    r"(^|/)(main|master|prod|production|live)$|pages|demo|deploy|release|dependabot|renovate"
)
_MERGES_MAIN = re.compile(
    r"Merge (.*branch '(\w+/)?|pull request \S+ from [^/]+/)(main|master)('|$)"
)


def _cite(entries: Sequence[GitFacts.Entry]) -> list[Citation]:
    return [Citation(commit=entry.commit) for entry in entries[:3]]


def _resume(entry: GitFacts.Entry) -> str:
    """A file is named only if the work is known to be there."""
    named = [path for path in entry.paths if subjects.names(entry.subject, path)]
    places = named or (entry.paths if entry.own_files_added or len(entry.paths) == 1 else ())
    where = f", in {places[0]}" if places else ""
    return (
        f"Read `git show {entry.commit[:7]}`, and finish what is still missing of that work{where}."
    )


def _since_release(past: Timeline) -> list[GitFacts.Entry]:
    """The last few commits, back to a release."""
    tagged = {tag.commit for tag in past.git.tags}
    return list(
        takewhile(
            lambda entry: entry.commit not in tagged and not subjects.RELEASE.match(entry.subject),
            past.recent[:_LAST],
        )
    )


@Signal.define("git-forensics/fix-loop", supports=("REFACTOR", "KILL"))
def fix_loop(past: Timeline) -> Observation | None:
    """Its history ends with many fixes within a few days."""
    git, window = past.git, past.recent[:_WINDOW]
    fixes = [entry for entry in window if subjects.FIX.match(entry.subject)]
    if len(fixes) < 6 or (fixes[0].date - fixes[5].date).days > 7:
        return None
    return Observation(
        f"It ends in a loop of fixes: {len(fixes)} of the last {len(window)} commits and "
        f"{git.fix_commit_count} of all {git.human_commit_count}, the latest "
        f"{quote(fixes[0].subject)}.",
        _cite(fixes),
        ramp(git.fix_commit_count / git.human_commit_count, 0.25, 0.6),
    )


@Signal.define("git-forensics/mid-feature", supports=("REVIVE", "EXTRACT"), opposes=("SHIP",))
def mid_feature(past: Timeline) -> Observation | None:
    """One of the last commits says that it leaves something half done."""
    for age, entry in enumerate(_since_release(past)):
        is_finished = any(subjects.finishes(e.subject, entry.subject) for e in past.recent[:age])
        if subjects.is_unfinished(entry.subject) and not is_finished:
            which = "Its last commit" if entry == past.git.recent[0] else "A commit near its end"
            return Observation(
                f"{which} speaks of work in progress: {quote(entry.subject)}.",
                _cite([entry]),
                1 - 0.15 * age,
                _resume(entry),
            )
    return None


@Signal.define("git-forensics/no-wind-down", supports=("REVIVE", "EXTRACT", "KILL"))
def no_wind_down(past: Timeline) -> Observation | None:
    """The last commits were still adding files or changing many, and no release followed."""
    building = [
        entry
        for entry in _since_release(past)
        if (entry.own_files_added or entry.own_files_changed > 2)
        and not subjects.is_upkeep(entry.subject)
    ]
    if len(building) < 2:
        return None
    return Observation(
        f"{len(building)} of its last commits add source files or change several, the latest "
        f"{quote(building[0].subject)}.",
        _cite(building[:1]),
        ramp(len(building), 1, 4),
        _resume(building[0]),
    )


@Signal.define("git-forensics/still-growing", supports=("REVIVE", "REFACTOR"))
def still_growing(past: Timeline) -> Observation | None:
    """Many of its files were added in the last fifth of its commits."""
    late = past.recent[: past.git.human_commit_count // 5]
    growing = [entry for entry in late if entry.own_files_added]
    files = len(past.case.evidence.files)
    if not (growing and files and past.is_whole):
        return None
    added = min(sum(entry.own_files_added for entry in growing), files)
    return Observation(
        f"{added:,} of its {plural(files, 'source file')} came in the last "
        f"{plural(len(late), 'commit')}.",
        _cite(growing),
        ramp(added / files, 0.05, 0.3),
    )


@Signal.define("git-forensics/settled", supports=("SHIP", "REFACTOR"))
def settled(past: Timeline) -> Observation | None:
    """The code has stopped growing: the last commits are touch-ups that add no file."""
    calm = list(
        takewhile(
            lambda entry: (
                not (
                    entry.own_files_added
                    or entry.lacks_changes
                    or subjects.is_unfinished(entry.subject)
                )
            ),
            past.recent[:_WINDOW],
        )
    )
    small = [entry for entry in calm if entry.own_files_changed <= 2]
    if len(small) < 2 or not past.case.evidence.files:
        return None
    return Observation(
        f"Its last {len(calm)} commits add no source file, and {len(small)} of them change two at "
        "most.",
        _cite(small),
        ramp(len(small), 1, 6),
    )


@Signal.define("git-forensics/written-up", supports=("SHIP",), opposes=("KILL",))
def written_up(past: Timeline) -> Observation | None:
    """The owner wrote or revised a README once the code was there."""
    intent = past.case.evidence.facts.intent
    readme = next((d for d in intent.documents if d.kind == "readme"), None) if intent else None
    if readme is None or readme.is_stock or intent is None or intent.declared("boast"):
        return None
    code_commits = 0
    for entry in past.recent[:-1]:
        if entry.changes_readme:
            since = plural(code_commits, "commit") if code_commits else "no commit"
            return Observation(
                f"Its README was last changed near the end, with {since} to the code since.",
                (past.case.evidence.cite(readme.path), *_cite([entry])),
                ramp(code_commits, 6, 1) * ramp(readme.words, 15, 60),
            )
        code_commits += bool(entry.own_files_changed)
    return None


def _holds_work(branch: GitFacts.Branch) -> bool:
    """One that ends on merge after merge of the main branch is there to be deployed."""
    last = (branch.subject, *branch.earlier_subjects[:1])
    return not (_NO_FEATURE_BRANCH.search(branch.name) or all(map(_MERGES_MAIN.match, last)))


@Signal.define("git-forensics/unmerged-work", supports=("REVIVE",), opposes=("SHIP",))
def unmerged_work(past: Timeline) -> Observation | None:
    """The newest work, or all of it, is on a branch that was never merged."""
    evidence = past.case.evidence
    if judged := evidence.profile.judged_branch:
        return Observation(
            f"The work is on the branch {judged}, which was judged here. It was never merged, and "
            "the checked-out branch has little of it.",
            (evidence.cite(),),
            action=f"Check out {judged} and merge it.",
        )
    tagged = {tag.commit for tag in past.git.tags}
    # A branch from the last day or before may well have been squashed into this one.
    newer = [
        each
        for each in (past.git.unmerged_branches if past.recent else ())
        if past.recent[0].date < each.date <= past.case.as_of
        if _holds_work(each) and each.commit not in tagged
    ]
    branch = max(newer, key=lambda each: each.ahead, default=None)
    if branch is None or branch.ahead < 2:
        return None
    return Observation(
        f"The branch {branch.name} has newer work that is not merged: "
        f"{plural(branch.ahead, 'commit')}, ending on {quote(branch.subject)}.",
        (Citation(commit=branch.commit),),
        ramp(branch.ahead, 0, 5),
        f"Read `git log {shell_word(f'..{branch.name}', '..BRANCH')}`, then finish that branch and "
        "merge it, or drop it.",
    )
