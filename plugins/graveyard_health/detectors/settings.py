"""The `[copies]` table."""

from pydantic import Field

from graveyard.api import Settings


class CopySettings(Settings):
    """When `health/copied-block` reports pasted code. Blank lines, comments, imports, markup and
    lone brackets do not count as lines."""

    block_lines: int = Field(
        default=20, ge=8, description="The fewest matching lines in a row that count as a copy."
    )
    total_lines: int = Field(
        default=80,
        ge=8,
        description="Copies are reported once this many lines come from one file. In a small "
        "project, a fifth of all the code is enough.",
    )
