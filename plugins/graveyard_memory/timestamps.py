"""Points in time, always in UTC."""

from datetime import UTC, datetime, timedelta
from typing import Annotated

from pydantic import PlainSerializer

from graveyard.api import UsageError

MOST_DAYS = 36_500
# Beyond these, Windows cannot give a local time.
_EARLIEST, _LATEST = datetime(1971, 1, 1, tzinfo=UTC), datetime(3000, 1, 1, tzinfo=UTC)


def stamp(when: datetime) -> str:
    """`2026-01-31T09:30:00.000Z`, the spelling that scripts written for JavaScript tools expect."""
    return when.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


Timestamp = Annotated[datetime, PlainSerializer(stamp, return_type=str)]


def parse_timestamp(value: object) -> datetime | None:
    """An ISO date or time, or None for anything else."""
    try:
        when = datetime.fromisoformat(str(value))
        when = when.astimezone(UTC) if when.tzinfo else when.replace(tzinfo=UTC)
        return min(max(when, _EARLIEST), _LATEST)
    except (ValueError, OverflowError):
        return None


def days_ago(days: int, least: int = 1) -> datetime:
    """The start of a window. An empty window would make everything look unused."""
    if not least <= days <= MOST_DAYS:
        raise UsageError(f"A number of days must be from {least} to {MOST_DAYS:,}, not {days}.")
    return datetime.now(UTC) - timedelta(days=days)


def latest(*times: datetime | None) -> datetime | None:
    """The newest of those that are known."""
    return max(filter(None, times), default=None)
