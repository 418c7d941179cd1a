"""Finding the repositories of a run that one person worked on at about the same time."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from datetime import date
from statistics import median_low
from typing import NamedTuple

from graveyard.model.evidence import Evidence

_DAYS_APART = 100  # About a school term.
_MOST = 8


class _Work(NamedTuple):
    middle: int
    """The ordinal of the middle one of its days with commits."""
    authors: frozenset[str]
    evidence: Evidence


def find_contemporaries(repos: Sequence[Evidence], as_of: date) -> dict[str, tuple[Evidence, ...]]:
    """By repository id, the nearest in time first."""
    works = sorted(filter(None, (_work(each, as_of) for each in repos)), key=lambda w: w.middle)
    middles = [work.middle for work in works]
    found = {}
    for work in works:
        first = bisect_left(middles, work.middle - _DAYS_APART)
        last = bisect_right(middles, work.middle + _DAYS_APART)
        near = [
            other
            for other in works[first:last]
            if other is not work and not other.authors.isdisjoint(work.authors)
        ]
        near.sort(key=lambda other: abs(other.middle - work.middle))
        found[work.evidence.profile.id] = tuple(other.evidence for other in near[:_MOST])
    return found


def _work(evidence: Evidence, as_of: date) -> _Work | None:
    git = evidence.facts.git
    if git is None or git.is_shallow or not (days := git.work_until(as_of)):
        return None
    people = (author for author in git.authors if not author.is_assistant)
    names = frozenset(name.casefold() for each in people for name in (each.name, *each.aliases))
    return _Work(median_low(day.date.toordinal() for day in days), names, evidence)
