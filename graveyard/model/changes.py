"""What changed between two runs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import PurePath
from typing import Literal

from pydantic import Field

from graveyard.model.base import SCHEMA_VERSION, Category, Citation, Model, Severity, VerdictName
from graveyard.model.text import listing, plural
from graveyard.model.verdict_words import verdict_words

Cause = Literal["project", "time", "rules", "settings", "model", "github"]

_CAUSE_WORDS: dict[Cause, str] = {
    "time": "time passed",
    "model": "the model judged differently",
    "github": "GitHub's answer differed",
}
_HISTORY = {
    "rewritten": "its history was rewritten",
    "switched": "another commit is checked out",
    "changed": "its history changed",
}


class RepoChange(Model):
    """Something that changed about one repository."""

    id: str
    repo: str
    causes: tuple[Cause, ...] = Field(
        description="Whatever differs between the runs and can account for it, likeliest first."
    )

    @property
    def why(self) -> str:
        """The causes in words."""
        changed = [cause for cause in self.causes if cause not in _CAUSE_WORDS]
        parts = [f"the {' or '.join(changed)} changed"] if changed else []
        parts += [_CAUSE_WORDS[cause] for cause in self.causes if cause in _CAUSE_WORDS]
        return ", or ".join(parts) or "the runs do not show why"


class VerdictChange(RepoChange):
    """`old` is null for a repository that was added, and `new` for one that was removed."""

    old: VerdictName | None
    new: VerdictName | None
    old_category: Category | None = Field(default=None, description="Null if the run has none.")
    new_category: Category | None = None
    old_in_progress: bool | None = None
    new_in_progress: bool | None = None

    @property
    def was(self) -> str:
        """The old verdict in words, if there is one."""
        return verdict_words(self.old, self.old_category, self.old_in_progress) if self.old else ""

    @property
    def now(self) -> str:
        """The new verdict in words, if there is one."""
        return verdict_words(self.new, self.new_category, self.new_in_progress) if self.new else ""


class SmellChange(RepoChange):
    """The smells that one repository gained and lost, worst first."""

    class Entry(Model):
        rule: str
        severity: Severity
        message: str
        fingerprint: str
        citation: Citation | None

    new: tuple[Entry, ...] = ()
    fixed: tuple[Entry, ...] = ()

    @property
    def words(self) -> str:
        """`2 new smells (stub and god-file)`."""
        parts = []
        for smells, nouns in (
            (self.new, ("new smell", "new smells")),
            (self.fixed, ("smell fixed", "smells fixed")),
        ):
            kinds = list(dict.fromkeys(smell.rule.rpartition("/")[2] for smell in smells))
            parts += [f"{plural(len(smells), *nouns)} ({listing(kinds, 2)})"] if smells else []
        return "; ".join(parts) + ("" if self.causes == ("project",) else f", as {self.why}")


class WorkChange(RepoChange):
    """What was done in one repository."""

    class Commit(Model):
        commit: str
        subject: str

    history: Literal["grew", "shrank", "rewritten", "switched", "changed"] | None = Field(
        default=None, description="`changed` if the runs do not show how, and null if it did not."
    )
    commits: int = Field(default=0, description="How many more it has, on any branch.")
    latest: tuple[Commit, ...] = Field(default=(), description="Up to five of the new ones.")
    tag: str | None = Field(default=None, description="Its newest tag, if that is new.")
    old_unsaved: str | None = Field(default=None, description="Null if unsaved work is as it was.")
    new_unsaved: str | None = None

    def phrases(self) -> Iterator[str]:
        """What was done, in words."""
        if self.history == "grew":
            yield plural(self.commits, "new commit")
        elif self.history == "shrank":
            yield f"{plural(-self.commits, 'commit')} fewer"
        elif self.history:
            yield _HISTORY[self.history]
        if self.tag:
            yield f"tagged {self.tag}"
        if self.new_unsaved:
            said = self.new_unsaved[0].lower() + self.new_unsaved[1:].removesuffix(".")
            # The same counts can be of other files.
            lead = "other work is " if self.new_unsaved == self.old_unsaved else "now "
            yield lead + said
        elif self.old_unsaved:
            yield "nothing is only on this disk now"


class Move(RepoChange):
    """The paths are from each run's scanned folder."""

    old_id: str
    old_path: str
    new_path: str

    @property
    def words(self) -> str:
        """`renamed from shop`, `moved from old/shop to shop`."""
        old, new = PurePath(self.old_path), PurePath(self.new_path)
        if old.parent == new.parent:
            return f"renamed from {old.name}"
        return f"moved from {self.old_path} to {self.new_path}"


@dataclass
class RepoSummary:
    """What happened to one repository. `commits` and `smells` are the detail behind `phrases`."""

    id: str
    repo: str
    is_gone: bool = False
    phrases: list[str] = field(default_factory=list)
    commits: Sequence[WorkChange.Commit] = ()
    smells: SmellChange | None = None

    @property
    def text(self) -> str:
        """The phrases on one line."""
        return "; ".join(self.phrases)


class RunChanges(Model):
    """The output of `diff --json`."""

    schema_version: int = SCHEMA_VERSION
    old_run: str | None = Field(description="Null for a run that is not saved.")
    new_run: str | None
    old_as_of: date
    new_as_of: date
    changed: tuple[VerdictChange, ...] = ()
    added: tuple[VerdictChange, ...] = ()
    removed: tuple[VerdictChange, ...] = ()
    archived: tuple[VerdictChange, ...] = ()
    smells: tuple[SmellChange, ...] = ()
    work: tuple[WorkChange, ...] = ()
    moved: tuple[Move, ...] = ()

    @property
    def summary(self) -> str:
        """Everything counted, in one sentence."""
        commits = sum(max(each.commits, 0) for each in self.work)
        unsaved = sum(each.new_unsaved is not None for each in self.work)
        others = sum(each.history not in (None, "grew") for each in self.work)
        counts = (
            (len(self.changed), "verdict changed", "verdicts changed"),
            (commits, "new commit", "new commits"),
            (others, "history changed", "histories changed"),
            (sum(bool(each.tag) for each in self.work), "new tag", "new tags"),
            (unsaved, "change in unsaved work", "changes in unsaved work"),
            (len(self.moved), "repository moved", "repositories moved"),
            (len(self.added), "repository added", "repositories added"),
            (len(self.removed), "repository removed", "repositories removed"),
            (len(self.archived), "repository archived", "repositories archived"),
            (sum(len(repo.new) for repo in self.smells), "new smell", "new smells"),
            (sum(len(repo.fixed) for repo in self.smells), "smell fixed", "smells fixed"),
        )
        return (
            ", ".join(plural(*count) for count in counts if count[0]) or "Nothing changed"
        ) + "."

    def by_repo(self, arrow: str = "→") -> list[RepoSummary]:
        """In words: changed verdicts, then work, smells and moves, then what came and went."""
        found: dict[tuple[str, bool], RepoSummary] = {}

        def of(change: RepoChange, *, is_gone: bool = False) -> RepoSummary:
            return found.setdefault(
                (change.id, is_gone), RepoSummary(change.id, change.repo, is_gone)
            )

        for change in self.changed:
            of(change).phrases.append(f"{change.was} {arrow} {change.now} ({change.why})")
        for work in self.work:
            of(work).phrases.extend(work.phrases())
            of(work).commits = work.latest
        for smells in self.smells:
            of(smells).phrases.append(smells.words)
            of(smells).smells = smells
        for move in self.moved:
            of(move).phrases.append(move.words)
        for change in self.added:
            of(change).phrases.append(f"new here{_filtered(change)}, as {change.now}")
        for change in self.archived:
            of(change, is_gone=True).phrases.append("archived")
        for change in self.removed:
            of(change, is_gone=True).phrases.append(f"no longer in the scan{_filtered(change)}")
        return list(found.values())


def _filtered(change: RepoChange) -> str:
    return " (the filters changed)" if "settings" in change.causes else ""
