"""A repository's history, as stored. Tuples, because there may be 100,000 commits."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

_LESSON = re.compile(
    r"(?i)(?:\b(?:assignment|aula|cap[ií]tulo|chapter|clase|episode|exercise|homework|lecci[oó]n"
    r"|lecture|lesson|tutorial part)[ #-]*|^ch\.? ?)\d+"
)


class Commit(NamedTuple):
    """One commit of a `History`.

    `time` is the author's, in seconds since 1970. The subject is masked.
    """

    id: str
    parents: tuple[str, ...]
    author: str
    email: str
    time: int
    subject: str

    @property
    def lesson(self) -> str | None:
        """The numbered part of a course or a book that its subject names, such as `Chapter 3`."""
        found = _LESSON.search(self.subject)
        return found[0] if found else None


class Change(NamedTuple):
    """One path that a commit touched. `old_path` is set for a rename."""

    status: Literal["added", "modified", "deleted", "renamed"]
    path: str
    old_path: str | None = None


@dataclass(frozen=True)
class History:
    """Every commit on any branch or tag, children before parents."""

    commits: Sequence[Commit] = ()
    audited: frozenset[str] = frozenset()
    """The ids of the audited commit and its ancestors."""
    changes: Mapping[str, Sequence[Change]] = field(default_factory=dict)
    """By commit id. Merges have none."""
    branches: Mapping[str, str] = field(default_factory=dict)
    """Local and remote branch names, each with its tip."""
    tags: Mapping[str, str] = field(default_factory=dict)
    """Each tag's name, with its commit."""
    remotes: Sequence[str] = ()
    """Addresses, without credentials."""
    is_shallow: bool = False
    is_complete: bool = True
    """False when damage or a limit cut it short."""
    lacks_changes: bool = False
    """What some commits changed is not known, as in a treeless clone."""
    deleted_since: Sequence[str] = ()
    """In `check`, the paths of the last commit that the files being read no longer have."""
    edited_since: frozenset[str] = frozenset()
    """For the smell filters in `check`, the working files that differ from the last commit."""

    @property
    def has_upstream(self) -> bool:
        """Whether it has fetched a remote called `upstream`, as a fork's clone often has."""
        return any(name.startswith("upstream/") for name in self.branches)

    @cached_property
    def removals(self) -> Mapping[str, tuple[str, str | None]]:
        """For each path that an audited commit removed: the last to do so, and its new name.

        The commit is empty for a removal that is not committed yet.
        """
        gone: dict[str, tuple[str, str | None]] = dict.fromkeys(self.deleted_since, ("", None))
        for commit in self.commits:
            for change in self.changes.get(commit.id, ()) if commit.id in self.audited else ():
                if change.status == "deleted":
                    gone.setdefault(change.path, (commit.id, None))
                elif change.old_path:
                    gone.setdefault(change.old_path, (commit.id, change.path))
        return gone
