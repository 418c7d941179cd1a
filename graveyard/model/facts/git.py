"""What the history says. It holds dates and no ages, so it is the same on any day."""

from datetime import date

from pydantic import Field

from graveyard.model.base import Model

_LONE_COMMITS = 3
_AWAY_DAYS = 30


class GitFacts(Model):
    """What the history says, in `facts.git`.

    Everything but `commit_count` leaves out bots and dates from an unset clock.
    """

    class Day(Model):
        """A day with commits."""

        date: date
        commits: int
        last_commit: str
        is_housekeeping: bool = Field(default=False, description="All of its commits were chores.")

    class Span(Model):
        """A stretch of work, or a gap between two."""

        start: date
        end: date
        commits: int

    class Entry(Model):
        """One commit, and what it changed."""

        commit: str
        date: date
        subject: str
        paths: tuple[str, ...] = Field(default=(), description="Up to five own files it changed.")
        own_files_changed: int = 0
        own_files_added: int = 0
        changes_readme: bool = False
        lacks_changes: bool = Field(
            default=False,
            exclude_if=lambda is_so: not is_so,
            description="What it changed is not known, as in a treeless clone.",
        )

    class Author(Model):
        """One person, or a coding assistant, under all of their names."""

        name: str
        aliases: tuple[str, ...] = Field(description="Every name and e-mail address used.")
        commits: int
        is_assistant: bool = False

    class Tag(Model):
        """A tag, and the commit that it names."""

        name: str
        commit: str
        date: date
        is_merged: bool = Field(default=True, description="The audited commit comes after it.")

    class Branch(Model):
        """An unmerged branch. `ahead` counts the commits that only it has."""

        name: str
        commit: str
        date: date
        ahead: int
        subject: str
        earlier_subjects: tuple[str, ...] = Field(default=(), description="Up to three.")
        paths: tuple[str, ...] = Field(default=(), description="The five that it changed most.")
        files_changed: int = 0
        files_added: int = 0

    class Churn(Model):
        """How many commits changed a file, and how many of those were fixes."""

        path: str
        commits: int
        fixes: int

    commit_count: int = Field(description="Commits on any branch or tag, by anyone.")
    human_commit_count: int = 0
    fix_commit_count: int = 0
    is_shallow: bool = False
    is_complete: bool = True
    activity: tuple[Day, ...] = Field(default=(), description="Days with commits, oldest first.")
    bursts: tuple[Span, ...] = Field(default=(), description="The busiest stretches of work.")
    silences: tuple[Span, ...] = Field(default=(), description="The longest gaps between them.")
    authors: tuple[Author, ...] = Field(default=(), description="Most commits first.")
    recent: tuple[Entry, ...] = Field(default=(), description="The last 20, newest first.")
    releases: tuple[Entry, ...] = Field(default=(), description="Commits that name a version.")
    lessons: tuple[Entry, ...] = Field(default=(), description="Commits that name a lesson.")
    tags: tuple[Tag, ...] = Field(default=(), description="Newest first.")
    unmerged_branches: tuple[Branch, ...] = ()
    branch_names: tuple[str, ...] = ()
    churn: tuple[Churn, ...] = Field(
        default=(), description="Own files, across renames, the most changed first."
    )
    remotes: tuple[str, ...] = ()

    def activity_until(self, as_of: date) -> list[Day]:
        """The days with commits, up to a date."""
        return [day for day in self.activity if day.date <= as_of]

    def work_until(self, as_of: date) -> list[Day]:
        """The days of real work up to a date. A late visit for a few chores is left out."""
        days = self.activity_until(as_of)
        end, chores = len(days), 0
        for at in range(len(days) - 1, 0, -1):
            chores += days[at].commits
            if not days[at].is_housekeeping or chores > _LONE_COMMITS:
                break
            if (days[at].date - days[at - 1].date).days >= _AWAY_DAYS:
                end, chores = at, 0
        return days[:end]
