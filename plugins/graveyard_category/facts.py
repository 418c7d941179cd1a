"""What the extractor hands the agent."""

from typing import Literal

from pydantic import Field

from graveyard.api import Citation, Model

TraceKind = Literal[
    "exercises",
    "course-papers",
    "course-commits",
    "course-words",
    "to-learn",
    "sample-data",
    "little-programs",
    "typed-input",
    "plain-pages",
    "personal-words",
    "dotfiles",
    "machine-setup",
    "writing",
    "personal-site",
]


class Trace(Model):
    """A convention that the repository follows. `share` is how much of it does."""

    text: str
    citation: Citation
    share: float = 1


class Contribution(Model):
    """One author's part in the audited commit."""

    author: int = Field(description="A position in the git facts' authors.")
    commits: int
    last_commit: str
    first_commit: str
    lines_added: int = Field(description="Today's length of the own files that they created.")
    lines_touched: int = Field(description="The same, of those that they changed at all.")
    is_by_pull_request: bool = Field(description="Their last commit names one.")
    has_maintained: bool = Field(
        default=False, description="A commit of theirs is tagged, or takes in a pull request."
    )
    joined_founder: bool = Field(
        default=False,
        description="They began within a week of the founder's last commit, or before.",
    )

    @property
    def is_teammate(self) -> bool:
        """They made several commits while the founder was at work."""
        return self.joined_founder and self.commits >= 3


class SideWork(Model):
    """One author's commits that only other branches have."""

    author: int = Field(description="A position in the git facts' authors.")
    commits: int
    last_commit: str


class CategoryFacts(Model):
    """`contributions` has the author of the newest commit first, and leaves out assistants."""

    traces: dict[TraceKind, Trace] = Field(default_factory=dict)
    contributions: tuple[Contribution, ...] = ()
    side_work: tuple[SideWork, ...] = ()
    founder: int | None = Field(default=None, description="The author of the first commit.")
    written_lines: int = Field(default=0, description="Code, documents and data, less paperwork.")
    has_upstream: bool = Field(default=False, description="A remote is called `upstream`.")
