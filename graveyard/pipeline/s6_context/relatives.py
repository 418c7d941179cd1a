"""Finding the repositories of a run that are one project, and which of them is ahead."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Literal

from graveyard.model.base import Citation
from graveyard.model.evidence import Evidence
from graveyard.model.facts.git import GitFacts
from graveyard.model.verdict import Relative
from graveyard.pipeline.s5_evidence.collector import Collected
from graveyard.repo.git import GitError

Standing = Literal["ahead", "behind", "same", "diverged"]
_OPPOSITE: dict[Standing, Standing] = {"ahead": "behind", "behind": "ahead"}
_SHARED_LINES = 50
_SHARED_PART = 0.5
_BUSIEST = 10
# What this many repositories share is a template, and comparing them all would be quadratic.
_LARGEST_FAMILY = 12


def find_relatives(repos: Sequence[Collected]) -> dict[str, tuple[Relative, ...]]:
    """By repository id."""
    by_root: defaultdict[str, list[int]] = defaultdict(list)
    by_blob: defaultdict[tuple[str, int], list[int]] = defaultdict(list)
    for index, repo in enumerate(repos):
        for root in repo.evidence.root_commits:
            by_root[root].append(index)
        for blob in {(file.blob, file.lines) for file in repo.evidence.files}:
            by_blob[blob].append(index)
    shared_lines: Counter[tuple[int, int]] = Counter()
    for (_, lines), holders in by_blob.items():
        shared_lines.update(dict.fromkeys(_pairs(holders), lines))
    same_root = {pair for holders in by_root.values() for pair in _pairs(holders)}

    found: defaultdict[str, list[Relative]] = defaultdict(list)
    for pair in sorted(same_root | shared_lines.keys()):
        one, other = repos[pair[0]], repos[pair[1]]
        if standing := _standing(one, other, shared_lines[pair], is_one_history=pair in same_root):
            for mine, theirs, where in (
                (one, other, standing),
                (other, one, _OPPOSITE.get(standing, standing)),
            ):
                relative = _relative(mine.evidence, theirs.evidence, where)
                found[mine.evidence.profile.id].append(relative)
    return {repo_id: tuple(relatives) for repo_id, relatives in found.items()}


def _pairs(holders: list[int]) -> Iterator[tuple[int, int]]:
    return combinations(holders if len(holders) <= _LARGEST_FAMILY else [], 2)


def _standing(
    one: Collected, other: Collected, shared_lines: int, *, is_one_history: bool
) -> Standing | None:
    """Where `other` stands, or None if it is another project."""
    mine, theirs = one.evidence, other.evidence
    smaller = min(sum(file.lines for file in each.files) for each in (mine, theirs))
    overlaps = shared_lines >= max(_SHARED_LINES, _SHARED_PART * smaller)
    if not is_one_history:
        standing = _by_date(mine, theirs) if overlaps else None
        if standing in ("ahead", "behind"):
            later, earlier = (theirs, mine) if standing == "ahead" else (mine, theirs)
            return standing if _has_the_work(later, earlier) else None
        return standing
    # Two projects begun from one template, or one from the other, share history and little else.
    if _contains(other, one) and (overlaps or _keeps_the_files(theirs, mine)):
        return "ahead" if _work(theirs) > _work(mine) else "same"
    if _contains(one, other) and (overlaps or _keeps_the_files(mine, theirs)):
        return "behind" if _work(mine) > _work(theirs) else "same"
    return "diverged" if overlaps else None


def _contains(outer: Collected, inner: Collected) -> bool:
    """Whether every commit on `inner`'s own branches is on one of `outer`'s."""
    revisions = "\n".join([*inner.own_tips, *(f"^{tip}" for tip in outer.own_tips)])
    try:
        return not outer.git.run("rev-list", "-1", "--stdin", "--", stdin=revisions.encode())
    except GitError:
        return False


def _keeps_the_files(later: Evidence, earlier: Evidence) -> bool:
    paths = {file.path for file in later.files}
    return sum(file.path in paths for file in earlier.files) >= _SHARED_PART * len(earlier.files)


def _has_the_work(holder: Evidence, other: Evidence) -> bool:
    """Whether it has the files that `other` changed most, and not just a library copied to both."""
    busiest = other.facts.git.churn[:_BUSIEST] if other.facts.git else ()
    worked_on = [each.path.rpartition("/")[2] for each in busiest if each.commits > 1]
    names = {file.path.rpartition("/")[2] for file in holder.files}
    return sum(name in names for name in worked_on) >= _SHARED_PART * len(worked_on)


def _work(evidence: Evidence) -> int:
    """A bot's commit puts no copy ahead."""
    return evidence.facts.git.human_commit_count if evidence.facts.git else 0


def _by_date(one: Evidence, other: Evidence) -> Standing:
    """Where `other` stands: a successor began after the last work on what it continues."""
    if {file.blob for file in one.files} == {file.blob for file in other.files}:
        return "same"
    mine, theirs = (each.facts.git.activity if each.facts.git else () for each in (one, other))
    if _follows(theirs, mine):
        return "ahead"
    return "behind" if _follows(mine, theirs) else "diverged"


def _follows(later: Sequence[GitFacts.Day], earlier: Sequence[GitFacts.Day]) -> bool:
    """Of two that were begun on one day, either may be a piece lifted from the other."""
    if not (later and earlier):
        return False
    return earlier[0].date < later[0].date >= earlier[-1].date < later[-1].date


def _relative(mine: Evidence, theirs: Evidence, standing: Standing) -> Relative:
    roots = sorted(set(mine.root_commits) & set(theirs.root_commits))
    if roots:
        citation = Citation(commit=roots[0])
    else:
        blobs = {file.blob for file in theirs.files}
        shared = (file for file in mine.files if file.blob in blobs)
        citation = mine.cite(max(shared, key=lambda file: file.lines).path)
    return Relative(
        id=theirs.profile.id,
        repo=theirs.profile.name,
        path=theirs.profile.path,
        shares="history" if roots else "content",
        standing=standing,
        citation=citation,
    )
