"""The `[lesser_smells]` table."""

from pydantic import Field, NonNegativeInt, PositiveInt

from graveyard.api import Settings


class LesserSettings(Settings):
    """`graveyard check --all` lists what these hold back."""

    hold_back: bool = Field(default=True, description="False lists every smell.")
    small_project_files: NonNegativeInt = Field(
        default=6,
        description="With no more source files of 30 lines than this, every smell is listed.",
    )
    most_of_a_kind: PositiveInt = Field(
        default=3, description="How many copies, giant functions or stand-ins are listed."
    )
