"""When a project counts as left alone."""

from pydantic import Field

from graveyard.api import Settings


class GitSettings(Settings):
    """When a project counts as left alone. Days count back from today, or from `--as-of`."""

    dormant_days: int = Field(
        default=90,
        gt=0,
        description="A project that no person has worked on for this many days is dormant.",
    )
    in_hand_days: int = Field(
        default=4, ge=0, description="Work within this many days argues against KILL."
    )
