"""The sizes by which the agent judges."""

from pydantic import Field

from graveyard.api import Settings


class ArchitectureSettings(Settings):
    """In lines of own code, without blanks and comments."""

    too_little_lines: int = Field(default=75, gt=0, description="Less is too little to judge.")
    substantial_lines: int = Field(default=1_000, gt=0, description="Less is quick to rewrite.")
