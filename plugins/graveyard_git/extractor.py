"""Facts from the history."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from itertools import islice, pairwise

from graveyard.api import Change, Commit, GitFacts, History, Project
from graveyard_git import subjects
from graveyard_git.housekeeping import automatic_bumps, deployments, is_housekeeping
from graveyard_git.people import is_bot, merge_authors

_EPOCH = date(1970, 1, 1)
_EARLIEST = 473_385_600  # 1985. Older dates come from a clock that was never set.
_PAUSE = timedelta(days=14)
_RECENT = 20
_SPANS = 5
_LISTED = 50
_CHURNED = 500
_MOSTLY = 0.8


def extract(project: Project) -> GitFacts:
    """The git facts."""
    history = project.history
    bumps = automatic_bumps(history)
    by_people = [c for c in history.commits if not (c.id in bumps or is_bot(c.author, c.email))]
    dated = [each for each in by_people if each.time >= _EARLIEST]
    audited = [each for each in dated if each.id in history.audited and len(each.parents) < 2]
    own = {file.path for file in project.own_files}
    activity = _activity(dated, history)
    bursts = _bursts(activity)
    gaps = [GitFacts.Span(start=a.end, end=b.start, commits=0) for a, b in pairwise(bursts)]

    def entries(commits: Iterable[Commit], most: int) -> tuple[GitFacts.Entry, ...]:
        return tuple(_entry(commit, history, own) for commit in islice(commits, most))

    return GitFacts(
        commit_count=len(history.commits),
        human_commit_count=len(by_people),
        fix_commit_count=sum(bool(subjects.FIX.match(each.subject)) for each in by_people),
        is_shallow=history.is_shallow,
        is_complete=history.is_complete,
        activity=activity,
        bursts=tuple(sorted(bursts, key=lambda span: -span.commits)[:_SPANS]),
        silences=tuple(sorted(gaps, key=lambda span: span.start - span.end)[:_SPANS]),
        authors=merge_authors(by_people),
        recent=entries(audited, _RECENT),
        releases=entries((c for c in audited if subjects.is_release(c.subject)), _SPANS),
        lessons=entries((c for c in audited if c.lesson), _SPANS),
        tags=_tags(history),
        unmerged_branches=_unmerged(history),
        branch_names=tuple(history.branches),
        churn=_churn(history, by_people, own),
        remotes=tuple(history.remotes),
    )


def _day(commit: Commit) -> date:
    return _EPOCH + timedelta(seconds=commit.time)


def _entry(commit: Commit, history: History, own: set[str]) -> GitFacts.Entry:
    changes = history.changes.get(commit.id, ())
    # New files come first, and then any that the subject names: there the work is likeliest.
    ranked = sorted(
        (change for change in changes if change.path in own),
        key=lambda each: (each.status != "added", not subjects.names(commit.subject, each.path)),
    )
    paths = [change.path for change in ranked]
    return GitFacts.Entry(
        commit=commit.id,
        date=_day(commit),
        subject=commit.subject,
        paths=tuple(paths[:5]),
        own_files_changed=len(paths),
        own_files_added=sum(each.status == "added" and each.path in own for each in changes),
        changes_readme=any(each.path.lower().startswith("readme") for each in changes),
        lacks_changes=_lacks_changes(commit, history),
    )


def _activity(commits: Sequence[Commit], history: History) -> tuple[GitFacts.Day, ...]:
    days: dict[date, list[Commit]] = {}
    deployed = deployments(history)
    for commit in commits:
        days.setdefault(_day(commit), []).append(commit)
    return tuple(
        GitFacts.Day(
            date=day,
            commits=len(made),
            last_commit=made[0].id,
            is_housekeeping=all(c.id in deployed or _is_housekeeping(c, history) for c in made),
        )
        for day, made in sorted(days.items())
    )


def _lacks_changes(commit: Commit, history: History) -> bool:
    return history.lacks_changes and commit.id not in history.changes


def _is_housekeeping(commit: Commit, history: History) -> bool:
    changes = history.changes.get(commit.id, ())
    return not _lacks_changes(commit, history) and is_housekeeping(commit, changes)


def _bursts(activity: Sequence[GitFacts.Day]) -> list[GitFacts.Span]:
    groups: list[list[GitFacts.Day]] = []
    for day in activity:
        if not groups or day.date - groups[-1][-1].date > _PAUSE:
            groups.append([])
        groups[-1].append(day)
    return [
        GitFacts.Span(start=days[0].date, end=days[-1].date, commits=sum(d.commits for d in days))
        for days in groups
    ]


def _tags(history: History) -> tuple[GitFacts.Tag, ...]:
    names = {commit: name for name, commit in sorted(history.tags.items())}
    return tuple(
        GitFacts.Tag(
            name=names[commit.id],
            commit=commit.id,
            date=_day(commit),
            is_merged=commit.id in history.audited,
        )
        for commit in history.commits
        if commit.id in names
    )


def _unmerged(history: History) -> tuple[GitFacts.Branch, ...]:
    """Newest first, each tip once, counting the commits by people."""
    outside = {each.id: each for each in history.commits if each.id not in history.audited}
    names = {tip: name for name, tip in reversed(list(history.branches.items()))}
    branches = []
    for tip in islice((each for each in outside.values() if each.id in names), _LISTED):
        reached, pending = {tip.id}, [tip]
        for commit in pending:
            parents = [each for each in commit.parents if each in outside and each not in reached]
            reached.update(parents)
            pending += (outside[parent] for parent in parents)
        ahead = sum(not is_bot(each.author, each.email) for each in pending)
        changes = [change for each in pending for change in history.changes.get(each.id, ())]
        if ahead and not _was_squashed(history, tip, changes):
            touched = Counter(change.path for change in changes)
            branch = GitFacts.Branch(
                name=names[tip.id],
                commit=tip.id,
                date=_day(tip),
                ahead=ahead,
                subject=tip.subject,
                earlier_subjects=tuple(each.subject for each in pending[1:4]),
                paths=tuple(path for path, _ in touched.most_common(5)),
                files_changed=len(touched),
                files_added=len({change.path for change in changes if change.status == "added"}),
            )
            branches.append(branch)
    return tuple(branches)


def _was_squashed(history: History, tip: Commit, changes: Sequence[Change]) -> bool:
    """Whether one later commit, of a pull request or with the same new files, did all its work."""
    added = {each.path for each in changes if each.status == "added"}
    passing = added & {e.path if e.status == "deleted" else e.old_path for e in changes}
    touched = {each.path for each in changes} - passing
    for commit in (c for c in history.commits if c.time >= tip.time and c.id in history.audited):
        made = history.changes.get(commit.id, ())
        # A change that the branch undid again leaves no trace in the squash.
        if len(made) >= max(2, _MOSTLY * len(touched)) and all(e.path in touched for e in made):
            new = {each.path for each in made if each.status == "added"}
            if new == added - passing and (new or subjects.PULL_REQUEST.search(commit.subject)):
                return True
    return False


def _churn(
    history: History, by_people: Sequence[Commit], own: set[str]
) -> tuple[GitFacts.Churn, ...]:
    name_today: dict[str, str] = {}
    commits: Counter[str] = Counter()
    fixes: Counter[str] = Counter()
    for commit in (each for each in by_people if each.id in history.audited):
        changes = history.changes.get(commit.id, ())
        today = [name_today.get(change.path, change.path) for change in changes]
        name_today |= {
            c.old_path: name for c, name in zip(changes, today, strict=True) if c.old_path
        }
        touched = sorted(own.intersection(today))
        commits.update(touched)
        fixes.update(touched if subjects.FIX.match(commit.subject) else ())
    return tuple(
        GitFacts.Churn(path=path, commits=count, fixes=fixes[path])
        for path, count in commits.most_common(_CHURNED)
    )
