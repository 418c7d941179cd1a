"""How recently the project was worked on, and how much."""

from itertools import pairwise

from graveyard.api import Citation, GitFacts, Observation, Signal, ago, plural, quote, ramp
from graveyard_git import subjects
from graveyard_git.signals.timeline import Timeline

_SUSTAINED_DAYS = 6


def _cite(*days: GitFacts.Day) -> list[Citation]:
    return [Citation(commit=day.last_commit) for day in days]


def _commits(past: Timeline) -> int:
    return sum(day.commits for day in past.days)


@Signal.define("git-forensics/dormant", supports=("REVIVE", "EXTRACT"))
def dormant(past: Timeline) -> Observation | None:
    """Nobody has worked on it for `dormant_days` days. A late visit for chores does not count."""
    if not past.days or past.idle < past.settings.dormant_days:
        return None
    since = " Only housekeeping has followed." if past.housekeeping else ""
    return Observation(
        f"Work stopped {ago(past.idle)}, on {past.days[-1].date}.{since}",
        _cite(past.days[-1], *past.housekeeping[-1:]),
    )


@Signal.define("git-forensics/active", supports=("SHIP",), opposes=("KILL",))
def active(past: Timeline) -> Observation | None:
    """Someone worked on it in the last `dormant_days` days."""
    if not past.days or past.idle >= past.settings.dormant_days:
        return None
    last = past.days[-1]
    return Observation(f"It is active: the last work was on {last.date}.", _cite(last))


@Signal.define("git-forensics/in-hand", opposes=("KILL",))
def in_hand(past: Timeline) -> Observation | None:
    """Someone worked on it in the last `in_hand_days` days."""
    if not past.days or past.idle >= past.settings.in_hand_days:
        return None
    return Observation(
        "It is still being worked on, so it is too early to give up on it.", _cite(past.days[-1])
    )


@Signal.define("git-forensics/sustained-work", opposes=("KILL", "INSUFFICIENT_DATA"))
def sustained_work(past: Timeline) -> Observation | None:
    """It has commits on six or more days."""
    days = past.days
    if not past.is_whole or len(days) < _SUSTAINED_DAYS:
        return None
    start, end = (f"{day.date:%B %Y}" for day in (days[0], days[-1]))
    period = f"in {end}" if start == end else f"from {start} to {end}"
    return Observation(
        f"It holds {_commits(past):,} commits made on {len(days)} different days, {period}.",
        _cite(days[-1], days[0]),
        ramp(len(days), 4, 20),
    )


@Signal.define("git-forensics/returned-to", supports=("SHIP",), opposes=("KILL",))
def returned_to(past: Timeline) -> Observation | None:
    """The owner came back to mend it after `dormant_days` days, as people do with what they use."""
    for later, earlier in pairwise(past.recent):
        if later.own_files_added or subjects.is_unfinished(later.subject):
            return None
        away = (later.date - earlier.date).days
        if later.own_files_changed in (1, 2) and away >= past.settings.dormant_days:
            return Observation(
                f"It was returned to months later, in {later.date:%B %Y} "
                f"({quote(later.subject, 50)}).",
                (Citation(commit=later.commit),),
            )
    return None


@Signal.define(
    "git-forensics/brief-work", supports=("KILL", "INSUFFICIENT_DATA"), opposes=("REVIVE",)
)
def brief_work(past: Timeline) -> Observation | None:
    """All the work is a few commits on a few days."""
    days, count = past.days, _commits(past)
    if not past.is_whole:
        return None
    sittings = "on a single day" if len(days) == 1 else f"on {len(days)} days"
    return Observation(
        f"All the work on it is {plural(count, 'commit')} {sittings}.",
        _cite(days[-1], days[0]),
        ramp(len(days), _SUSTAINED_DAYS, 2) * ramp(count, 40, 10),
    )
