"""What history says about where work happens."""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from graveyard.api import History
from graveyard_planner.context.keywords import bm25

MOST_COMMITS = 2000


class Work(NamedTuple):
    """One commit, with its files under the names that they have today."""

    subject: str
    paths: list[str]

    @property
    def focus(self) -> float:
        """A commit that touches everything says little about any one file."""
        return float(len(self.paths) ** -0.5)


def past_work(history: History, paths: Collection[str]) -> list[Work]:
    """Newest first, and only what led up to the commit in hand."""
    work: list[Work] = []
    renamed: dict[str, str] = {}
    for commit in history.commits:
        if commit.id not in history.audited:
            continue
        touched = []
        for change in history.changes.get(commit.id, ()):
            today = renamed.get(change.path, change.path)
            if change.old_path:
                renamed[change.old_path] = today
            if today in paths:
                touched.append(today)
        if touched:
            work.append(Work(commit.subject, touched))
        if len(work) == MOST_COMMITS:
            break
    return work


def unmerged(history: History) -> dict[str, list[str]]:
    """The branches that are newer than the code in hand, with the paths that each changes."""
    commits = {commit.id: commit for commit in history.commits}
    newest = max((commits[each].time for each in history.audited if each in commits), default=0)
    branches = {tip: name for name, tip in sorted(history.branches.items(), reverse=True)}
    found = {}
    for tip, name in branches.items():
        if tip in commits and tip not in history.audited and commits[tip].time >= newest:
            pending, seen = [tip], set()
            while pending:
                if (each := pending.pop()) in commits and each not in history.audited:
                    pending += () if each in seen else commits[each].parents
                    seen.add(each)
            found[name] = sorted({c.path for each in seen for c in history.changes.get(each, ())})
    return dict(sorted(found.items()))


def freshness(work: list[Work]) -> dict[str, float]:
    """1 for a file of the last commit, and near 0 for one left alone since the first."""
    ages = {path: age for age in reversed(range(len(work))) for path in work[age].paths}
    return {path: 1 - math.log1p(age) / math.log(len(work) + 2) for path, age in ages.items()}


def activity(work: list[Work], half_life: float) -> dict[str, float]:
    """How much each file was worked on. A commit counts half after `half_life` later ones."""
    return _credit(work, {age: 0.5 ** (age / half_life) for age in range(len(work))})


def similar_work(work: list[Work], task: str) -> dict[str, float]:
    """The files of commits whose subjects resemble the task."""
    likeness = bm25(task, {str(age): commit.subject for age, commit in enumerate(work)})
    return _credit(work, {int(age): score**2 for age, score in likeness.items()})


def changed_with(work: list[Work], seeds: Mapping[str, float]) -> dict[str, float]:
    """The files that tend to change when the seeds do."""
    scores: dict[str, float] = defaultdict(float)
    for seed, weight in seeds.items():
        shared = [age for age, commit in enumerate(work) if seed in commit.paths]
        for path, score in _credit(work, dict.fromkeys(shared, weight / (len(shared) + 1))).items():
            if path != seed:
                scores[path] += score
    return scores


def _credit(work: list[Work], weights: Mapping[int, float]) -> dict[str, float]:
    scores: dict[str, float] = defaultdict(float)
    for age, weight in weights.items():
        for path in work[age].paths:
            scores[path] += weight * work[age].focus
    return scores
