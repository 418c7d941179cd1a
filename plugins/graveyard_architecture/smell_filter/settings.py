"""The `[lesser_smells]` table."""

from pydantic import Field, NonNegativeInt, PositiveInt

from graveyard.api import Settings


class LesserSettings(Settings):
    """Smells that are too slight to act on, or in code that nobody will mend, are counted and
    not listed. `graveyard check --all` lists them."""

    hold_back: bool = Field(default=True, description="False lists every smell.")
    small_project_files: NonNegativeInt = Field(
        default=6,
        description="A project with at most this many source files of 30 lines has less held back, "
        "and almost nothing if it is under 400 lines.",
    )
    most_of_a_kind: PositiveInt = Field(
        default=3,
        description="The most smells listed for a rule that tends to find many, such as copied "
        "blocks, giant functions or stand-ins.",
    )
