"""The sizes by which the agent judges."""

from pydantic import Field

from graveyard.api import Settings


class ArchitectureSettings(Settings):
    """How much code is little, and how much is a lot. Blank lines and comments do not count."""

    too_little_lines: int = Field(
        default=75,
        gt=0,
        description="A project with fewer lines of its own code has too little to judge.",
    )
    substantial_lines: int = Field(
        default=1_000,
        gt=0,
        description="A project with fewer lines of its own code counts as quick to write again.",
    )
