"""Everything deterministic about one repository."""

import datetime
import re
from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from pydantic import Field

from graveyard.model.base import (
    SCHEMA_VERSION,
    Category,
    Citation,
    Model,
    Problem,
    Role,
    VerdictName,
)
from graveyard.model.facts.bundle import Facts
from graveyard.model.smell import Smell
from graveyard.model.text import listing, plural


class Profile(Model):
    """A repository at a glance."""

    id: str = Field(description="Unique in a run, and stable between runs.")
    name: str
    path: str
    commit: str | None
    judged_branch: str | None = Field(
        default=None, description="Set when the work is not on the checked-out branch."
    )
    languages: tuple[str, ...] = Field(default=(), description="Most own code first.")
    package_managers: tuple[str, ...] = ()
    has_tests: bool = False
    has_ci: bool = False
    has_deploy_config: bool = False

    @property
    def account_and_name(self) -> tuple[str | None, str]:
        """The folder's name split at `+`, for a copy that is named `account+name`."""
        mirror = re.fullmatch(r"([\w-]+)\+([\w.-]+)", self.name)
        return (mirror[1], mirror[2]) if mirror else (None, self.name)


class OwnFile(Model):
    """One of the owner's own files. `complexity` is null if it was not parsed."""

    path: str
    role: Literal["source", "test"]
    language: str
    lines: int
    complexity: int | None = None
    blob: str = Field(default="", description="Equal for files with equal content.")


class Coverage(Model):
    """What was read, and what was not."""

    class LeftOut(Model):
        """The files that were not judged for one reason, and the path of one of them."""

        role: Role
        reason: str
        files: int
        example: str

    class ByLanguage(Model):
        """How much own code is in one language."""

        language: str
        files: int
        lines: int
        unread_lines: int = Field(description="No grammar, or the parse was given up.")
        is_markup: bool = False

    class HeldBack(Model):
        """How many smells of one rule were left unlisted for one reason."""

        rule: str
        reason: str
        smells: int

    tracked_files: int = 0
    languages: tuple[ByLanguage, ...] = ()
    left_out: tuple[LeftOut, ...] = ()
    rules: tuple[str, ...] = Field(default=(), description="The rules and detectors that ran.")
    silenced_smells: int = 0
    held_back: tuple[HeldBack, ...] = Field(default=(), description="Lesser smells, not listed.")
    read_share: float = Field(default=1, description="The part of the own code that was parsed.")
    counted_share: float = Field(default=1, description="The part that was at least counted.")

    @property
    def held_back_words(self) -> str:
        """The lesser smells, counted by reason. Empty if there are none."""
        return held_back_words(self.held_back) if self.held_back else ""


def held_back_words(held_back: Sequence[Coverage.HeldBack]) -> str:
    """`3 lesser smells: in unused code (2), slight (1)`."""
    counts: Counter[str] = Counter()
    for each in held_back:
        counts[each.reason] += each.smells
    reasons = ", ".join(f"{reason} ({count:,})" for reason, count in counts.most_common())
    return f"{plural(counts.total(), 'lesser smell')}: {reasons}"


class Named(NamedTuple):
    """One kind of unsaved work: each name with a remark of ours, and how many more there are."""

    label: str
    items: list[tuple[str, str]]
    more: int


class UnsavedWork(Model):
    """Work that exists only on this disk. Names are masked, and each list is cut at 20."""

    class Branch(Model):
        """A branch, and how many of its commits no remote has."""

        name: str
        commits: int

    uncommitted: int = 0
    """How many tracked files have changes that are not committed."""
    untracked: int = 0
    """How many files git neither tracks nor ignores."""
    unpushed: int = 0
    """How many commits no remote has."""
    stashes: int = 0
    has_remote: bool = False
    uncommitted_in_other_worktrees: int = 0
    submodules: int = Field(default=0, description="How many of them have unsaved work.")
    unfinished_operation: str | None = Field(default=None, description="Such as `merge`.")
    summary: str = Field(default="", description="The above as a sentence. Empty if all is saved.")
    is_checked: bool = Field(default=True, description="False if git could not say.")
    branches: tuple[Branch, ...] = Field(default=(), description="Those with unpushed commits.")
    branch_count: int = 0
    stash_names: tuple[str, ...] = ()
    uncommitted_files: tuple[str, ...] = ()
    untracked_files: tuple[str, ...] = ()
    other_checkouts: tuple[str, ...] = Field(
        default=(), description="The worktrees and submodules that have unsaved work."
    )
    lost_remotes: tuple[str, ...] = Field(
        default=(),
        description="Remotes that are no backup: deleted, not visible, or inside the repository "
        "itself.",
    )
    ignored: tuple[str, ...] = Field(
        default=(),
        description="Ignored files that cannot be rebuilt, which `summary` leaves out. "
        "A folder ends in `/`.",
    )
    ignored_count: int = 0

    def named(self, most: int = 20) -> list[Named]:
        """All that would be lost with the folder, by kind."""

        def kind(label: str, names: tuple[str, ...], count: int = 0) -> Named:
            shown = [(name, "") for name in names[:most]]
            return Named(label, shown, max(count, len(names)) - len(shown))

        branches = [(each.name, f" ({plural(each.commits, 'commit')})") for each in self.branches]
        kinds = [
            kind("Remotes that are no backup", self.lost_remotes),
            Named("Unpushed", branches[:most], self.branch_count - len(branches[:most])),
            kind("Stashes", self.stash_names, self.stashes),
            kind("Uncommitted", self.uncommitted_files, self.uncommitted),
            kind("Untracked", self.untracked_files, self.untracked),
            kind("Worktrees and submodules", self.other_checkouts),
            kind("Ignored, and not rebuildable", self.ignored, self.ignored_count),
        ]
        return [each for each in kinds if each.items]

    @property
    def ignored_words(self) -> str:
        """`.env, app.db, notes.md and 2 more`. Empty if there are none."""
        shown, more = self.ignored[:5], self.ignored_count - 5
        return listing([*shown, f"{more:,} more"] if more > 0 else shown, 6)


class Remote(Model):
    """One of a repository's remotes."""

    name: str
    address: str = Field(description="With `insteadOf` and SSH aliases spelt out, and no user.")
    lacks: tuple[str, ...] = Field(default=(), description="Commits of the evidence not on it.")


class Pin(Model):
    """The owner's own decision."""

    verdict: VerdictName
    note: str = ""
    date: datetime.date | None = Field(
        default=None, description="When it was pinned, if by `graveyard pin`."
    )
    has_changed: bool = Field(
        default=False, description="Whether the project has changed since that date."
    )
    next_action: str = Field(
        default="", description="Set where the verdict's own next action does not suit the pin."
    )

    @property
    def remark(self) -> str:
        """The owner's note, and whether the project has changed since."""
        note = self.note + ("." if self.has_changed and self.note[-1:].isalnum() else "")
        since = f"It has changed since you pinned it on {self.date}." if self.has_changed else ""
        return f"{note} {since}".strip()


class PinnedRepo(Model):
    """A pin, and the folder that it belongs to now."""

    repo: str
    path: str
    pin: Pin
    is_found: bool = Field(default=True, description="If not, `path` is where it was pinned.")


class Evidence(Model):
    """All that a scan learns of one repository. It holds dates, not ages, so it is the same any
    day."""

    profile: Profile
    files: tuple[OwnFile, ...] = ()
    """The owner's own source and tests. `coverage` counts the rest."""
    facts: Facts = Field(default_factory=Facts)
    smells: tuple[Smell, ...] = ()
    coverage: Coverage = Field(default_factory=Coverage)
    problems: tuple[Problem, ...] = ()
    unsaved_work: UnsavedWork = Field(default_factory=UnsavedWork)
    pinned: Pin | None = None
    """The owner's own verdict, if any."""
    category: Category | None = Field(default=None, description="If the owner has set one.")
    root_commits: tuple[str, ...] = ()
    remotes: tuple[Remote, ...] = Field(default=(), description="The owner's own first.")
    digest: str = Field(description="Changes only when the project does.")

    @property
    def code_lines(self) -> int:
        """The size of the own source: lines of code, with markup and styles counted as a fifth."""
        markup = {each.language for each in self.coverage.languages if each.is_markup}
        sources = [file for file in self.files if file.role == "source"]
        pages = sum(file.lines for file in sources if file.language in markup) // 5
        unparsed = [f for f in sources if f.language not in markup and f.complexity is None]
        if self.facts.architecture is None:
            return pages + sum(file.lines for file in sources if file.language not in markup)
        return pages + self.facts.architecture.code_lines + sum(file.lines for file in unparsed)

    @property
    def credentials(self) -> list[Smell]:
        """The likely credentials, the surest first."""
        grave = [s for s in self.smells if s.rule.startswith("secrets/") and s.severity == "high"]
        return [
            smell for level in ("high", "medium") for smell in grave if smell.confidence == level
        ]

    def is_free_of(self, *rules: str) -> bool:
        """Whether these rules all ran, on most of the code, and found nothing."""
        have_run = self.coverage.read_share > 0.5 and set(rules) <= set(self.coverage.rules)
        is_held_back = any(each.rule in rules for each in self.coverage.held_back)
        return have_run and not is_held_back and not self.smells_of(*rules)

    def smells_of(self, *rules: str) -> list[Smell]:
        """The smells of these rules, worst first."""
        return [smell for smell in self.smells if smell.rule in rules]

    def cite(self, path: str | None = None, line: int | None = None) -> Citation:
        """A citation in the audited commit."""
        return Citation(commit=self.profile.commit or "", path=path, line=line)


class EvidenceReport(Model):
    """The output of `scan --preprocess-only --json`."""

    schema_version: int = SCHEMA_VERSION
    tool_version: str
    scanned_path: str
    evidence: tuple[Evidence, ...]
    problems: tuple[Problem, ...] = ()
    folders_without_git: tuple[str, ...] = ()
