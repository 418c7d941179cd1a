"""One axis of time, on which every project's commits are drawn."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from math import log
from typing import ClassVar, NamedTuple

from graveyard_reports.entry import Entry

_MOST_TICKS = 7
_LABEL_ROOM = 4
_MONTHS_PER_TICK = (1, 2, 3, 6, 12, 24, 36, 60, 120)
_TALLEST_BAR_COMMITS = 100


class Tick(NamedTuple):
    label: str
    x: int


class Life(NamedTuple):
    """A line from the first commit to the last, and an SVG path with a bar per busy slot."""

    first: int
    last: int
    bars: str
    words: str


@dataclass(frozen=True)
class Axis:
    """From `start` to `end` in `width` slots."""

    width: ClassVar[int] = 120

    start: date
    end: date

    @classmethod
    def over(cls, entries: Iterable[Entry], as_of: date) -> "Axis":
        firsts = [entry.activity[0].date for entry in entries if entry.activity]
        days = max((as_of - min(firsts, default=as_of)).days, cls.width)
        return cls(as_of - timedelta(days=days + days // 40), as_of)

    def x(self, day: date) -> int:
        return (day - self.start) * (self.width - 1) // (self.end - self.start)

    @cached_property
    def ticks(self) -> list[Tick]:
        first, last = (day.year * 12 + day.month - 1 for day in (self.start, self.end))
        step = next((n for n in _MONTHS_PER_TICK if (last - first) / n <= _MOST_TICKS), 240)
        days = [date(n // 12, n % 12 + 1, 1) for n in range(first + 1, last + 1) if n % step == 0]
        ticks = [Tick(f"{day:%Y}" if day.month == 1 else f"{day:%b}", self.x(day)) for day in days]
        return [tick for tick in ticks if _LABEL_ROOM <= tick.x < self.width - _LABEL_ROOM]

    def life(self, entry: Entry) -> Life | None:
        if not entry.activity:
            return None
        commits: Counter[int] = Counter()
        for day in entry.activity:
            commits[self.x(day.date)] += day.commits
        first, last = entry.activity[0].date, entry.activity[-1].date
        bars = "".join(_bar(x, count) for x, count in commits.items() if x >= 0)
        months = dict.fromkeys(f"{day:%B %Y}" for day in (first, last))
        return Life(max(self.x(first), 0), max(self.x(last), 0), bars, " to ".join(months))


def _bar(x: int, commits: int) -> str:
    """On one logarithmic scale for all projects, so that a lone commit shows beside a sprint."""
    half = 2 + round(9 * min(log(commits, _TALLEST_BAR_COMMITS), 1))
    return f"M{x} -{half}V{half}"
