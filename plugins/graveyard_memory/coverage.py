"""How much chance the memory had of being read."""

from collections.abc import Sequence

from pydantic import Field

from graveyard.api import Model, plural
from graveyard_memory.locate import Place
from graveyard_memory.timestamps import Timestamp
from graveyard_memory.transcripts import Usage

# An entry that one session in four needs goes unread through ten about one time in twenty.
FEWEST_SESSIONS = 10
# The sessions of one day are mostly about one thing.
FEWEST_DAYS = 5


class Skipped(Model):
    damaged_lines: int
    oversized_lines: int
    unknown_records: int = Field(description="Counted where they mention the memory folder.")
    unreadable_files: tuple[str, ...]


class Coverage(Model):
    """What the project's transcripts can testify to."""

    days: int = Field(description="Those in the window on which a session was at work.")
    transcripts: int
    first_at: Timestamp | None
    last_at: Timestamp | None
    skipped: Skipped
    sessions: int = Field(default=0, description="A subagent is part of its session.")
    sessions_needed: int = Field(default=FEWEST_SESSIONS, description="To call an entry unused.")
    days_needed: int = FEWEST_DAYS

    @property
    def is_enough(self) -> bool:
        return self.sessions >= self.sessions_needed and self.days >= self.days_needed

    @property
    def had(self) -> str:
        return f"{plural(self.sessions, 'session')} on {plural(self.days, 'day')}"

    @property
    def needed(self) -> str:
        return f"{self.sessions_needed} sessions on {self.days_needed} days"


def coverage(usage: Usage, places: Sequence[Place]) -> Coverage:
    spans = list(dict.fromkeys(span for place in places for span in usage.spans_of(place)))
    working = [span for span in spans if not span.is_idle]
    times = [when for span in working for when in span.times if when >= usage.since]
    # A resumed session begins with a copy of the old one, and so at the same moment.
    beginnings: dict[tuple[str, str], Timestamp] = {}
    for span in sorted(working, key=lambda span: span.first):
        beginnings.setdefault((span.key, span.session), span.first)
    return Coverage(
        days=len({when.astimezone().date() for when in times}),
        sessions=len(set(beginnings.values())),
        transcripts=len(spans),
        first_at=min(times, default=None),
        last_at=max(times, default=None),
        skipped=Skipped(
            damaged_lines=usage.damaged_lines,
            oversized_lines=usage.oversized_lines,
            unknown_records=usage.unknown_records,
            unreadable_files=tuple(usage.unreadable),
        ),
    )
