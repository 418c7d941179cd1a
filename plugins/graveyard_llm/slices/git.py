"""For git forensics: the history, with no author and no branch name."""

from collections.abc import Iterator, Sequence
from datetime import date

from graveyard.api import Case, Citation, GitFacts, listing, plural
from graveyard_llm.numbered_evidence import Entry, Section
from graveyard_llm.slices.common import overview

_FIRST_LOOK = 8


def sections(case: Case) -> list[Section]:
    git, as_of = case.evidence.facts.git, case.as_of
    if git is None:
        return []
    recent = _commits(git.recent, as_of)
    churn = [
        Entry(
            f"{file.path}: {plural(file.commits, 'commit')}, {plural(file.fixes, 'fix', 'fixes')}",
            (case.evidence.cite(file.path),),
        )
        for file in git.churn[:4]
    ]
    branches = [_branch(each) for each in git.unmerged_branches[:3] if each.date <= as_of]
    # The end of a history tells the most, so it takes two turns to the others' one.
    return [
        overview(case),
        Section("History", list(_totals(git, as_of, case.evidence.cite()))),
        Section("The last commits, newest first", recent[:_FIRST_LOOK]),
        Section("The commits before those", recent[_FIRST_LOOK:]),
        Section("Commits that name a version", _commits(git.releases[:2], as_of)),
        Section("Commits that name a lesson", _commits(git.lessons[:3], as_of)),
        Section("Unmerged branches", branches),
        Section("Most changed files", churn),
    ]


def _branch(branch: GitFacts.Branch) -> Entry:
    text = f"Branch {branch.name}, {plural(branch.ahead, 'commit')} ahead, last on {branch.date}"
    if branch.files_changed:
        text += (
            f"; changes {plural(branch.files_changed, 'file')} ({branch.files_added:,} new), "
            f"chiefly {listing(branch.paths, 5)}"
        )
    subjects = "\n".join(f"{each};" for each in (branch.subject, *branch.earlier_subjects))
    return Entry(text, (Citation(commit=branch.commit),), subjects.removesuffix(";"))


def _totals(git: GitFacts, as_of: date, head: Citation) -> Iterator[Entry]:
    if days := git.activity_until(as_of):
        fixes = plural(git.fix_commit_count, "fix", "fixes")
        yield Entry(
            f"{plural(git.human_commit_count, 'commit')} ({fixes}) by "
            f"{plural(len(git.authors), 'author')} on {plural(len(days), 'day')}, "
            f"from {days[0].date} to {days[-1].date}",
            (Citation(commit=days[-1].last_commit),),
        )
    if git.is_shallow or not git.is_complete:
        yield Entry("The history is shallow or cut short", (head,))
    if tags := [tag for tag in git.tags if tag.date <= as_of]:
        names = listing([f"{tag.name} ({tag.date})" for tag in tags])
        yield Entry(f"Tags: {names}", (Citation(commit=tags[0].commit),))
    else:
        yield Entry("Tags: none", (head,))
    for label, spans in (("Busiest stretch", git.bursts), ("Longest pause", git.silences)):
        if spans and spans[0].end <= as_of:
            yield Entry(f"{label}: {spans[0].start} to {spans[0].end}", (head,))


def _commits(commits: Sequence[GitFacts.Entry], as_of: date) -> list[Entry]:
    entries = []
    for commit in commits:
        if commit.date <= as_of:
            changed = commit.own_files_changed
            what = (
                commit.paths[0] if changed == 1 and commit.paths else plural(changed, "code file")
            )
            what = "files unknown" if commit.lacks_changes else what
            citation = Citation(commit=commit.commit)
            entries.append(Entry(f"{commit.date}, {what}", (citation,), commit.subject[:1000]))
    return entries
