"""A run as its owner thinks of it: ranked, grouped, and with a few things to do first."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from graveyard.api import Run, VerdictGroup, listing, plural
from graveyard_reports.entry import Entry
from graveyard_reports.priority import gain, loss


class _Words(NamedTuple):
    """What follows a group's count, what follows it as good news, and what leads its step."""

    counted: str
    outlook: str = ""
    verb: str = ""


_MOST_WITH_IGNORED = 4
_MOST_BACKUPS = 3
_GRAVE_LOSS = 5
_MOST_GAINS = 5
_WORDS = {
    "SHIP": _Words("to ship", "ready to ship", "Ship"),
    "IN_PROGRESS": _Words("in progress", "in progress", "Carry on with"),
    "REVIVE": _Words("to revive", "worth reviving", "Revive"),
    "REFACTOR": _Words("to refactor", "worth untangling", "Refactor"),
    "EXTRACT": _Words("to extract", "with a piece to keep", "Extract from"),
    "KILL": _Words("to kill", "to lay to rest"),
    "INSUFFICIENT_DATA": _Words("with too little to judge"),
}


class Step(NamedTuple):
    """One thing to do first. `group` is None for what is urgent whatever the verdict."""

    verb: str
    entries: list[Entry]
    text: str
    group: str | None = None


@dataclass(frozen=True)
class Portfolio:
    """The projects and what is set apart from them, each with the most promising first."""

    groups: dict[VerdictGroup, list[Entry]]
    """The projects under each verdict, even one that none has."""
    apart: dict[VerdictGroup, list[Entry]]
    """Practice, personal repositories and forks, if there are any."""
    safe_ids: frozenset[str]
    """Those that are safe to archive."""

    @classmethod
    def of(cls, run: Run) -> "Portfolio":
        groups: dict[VerdictGroup, list[Entry]] = {group: [] for group in run.report.by_group()}
        for entry in sorted(Entry.all_in(run), key=Entry.rank):
            groups[entry.group].append(entry)
        return cls(
            {group: entries for group, entries in groups.items() if not group.is_apart},
            {group: entries for group, entries in groups.items() if group.is_apart and entries},
            frozenset(verdict.id for verdict in run.safe_to_archive()),
        )

    def titled(self, label: str) -> str:
        """A verdict's label, worded as its group's heading is."""
        return next((each.title for each in self.groups if each.name == label), label.capitalize())

    @cached_property
    def projects(self) -> list[Entry]:
        return [entry for entries in self.groups.values() for entry in entries]

    @cached_property
    def entries(self) -> list[Entry]:
        return self.projects + [entry for entries in self.apart.values() for entry in entries]

    @cached_property
    def names(self) -> frozenset[str]:
        """Every entry's names with backticks."""
        return frozenset(name for entry in self.entries for name in entry.names)

    @property
    def caveat(self) -> str:
        foreign = self.projects and all(entry.verdict.is_someone_elses for entry in self.entries)
        return "These are all other people's projects." if foreign else ""

    @property
    def set_apart(self) -> str:
        """`2 practice repositories and 1 fork`."""
        return listing([group.counted(len(entries)) for group, entries in self.apart.items()])

    @property
    def headline(self) -> str:
        if self.apart and not self.projects:
            return f"No projects here, only {self.set_apart}."
        nouns = ("project", "projects") if self.apart else ("repository", "repositories")
        total = plural(len(self.projects), *nouns)
        counts = [
            f"{len(entries):,} {_WORDS[group.name].counted}"
            for group, entries in self.groups.items()
            if entries
        ]
        return f"{total}: {listing(counts, len(counts))}." if counts else f"{total}."

    @property
    def outlook(self) -> str:
        """The best news there is."""
        for group, entries in self.groups.items():
            if entries and (words := _WORDS[group.name].outlook):
                return f"{len(entries):,} {words}"
        return "nothing to judge yet"

    @property
    def at_risk(self) -> list[Entry]:
        """Those with work on this disk alone, the most first."""
        unsaved = [entry for entry in self.entries if entry.unsaved]
        return sorted(unsaved, key=lambda entry: -loss(entry))

    @property
    def first_steps(self) -> list[Step]:
        """What may be lost, then what may be gained, then tidying."""
        return [*self._rescues(), *self._gains(), *self._burials()]

    def _rescues(self) -> Iterator[Step]:
        """Revoking comes first, because a backup by pushing would publish the credential."""
        if leaking := [entry for entry in self.entries if entry.leaks]:
            where = (
                f"See {leaking[0].leaks}." if len(leaking) == 1 else "Each one's reasons say where."
            )
            when = " Do it before you push." if any(entry.unsaved for entry in leaking) else ""
            text = f"{where} Git remembers deleted ones too.{when}"
            yield Step("Revoke the keys in", leaking, text)
        at_risk = [each for each in self.at_risk if each.verdict.unsaved_work.is_checked]
        grave = [each for each in at_risk[1:_MOST_BACKUPS] if loss(each) >= _GRAVE_LOSS]
        for entry in (*at_risk[:1], *grave):
            yield Step("Back up", [entry], entry.verdict.unsaved_work.summary)

    def _gains(self) -> Iterator[Step]:
        # Where there is a credential, the step is to revoke that, which has been said.
        open_to_work = [entry for entry in self.projects if not entry.leaks and gain(entry)]
        for entry in sorted(open_to_work, key=lambda each: -gain(each))[:_MOST_GAINS]:
            group = entry.group.name
            yield Step(_WORDS[group].verb, [entry], entry.verdict.advice, group)

    def _burials(self) -> Iterator[Step]:
        if safe := [entry for entry in self.projects if entry.verdict.id in self.safe_ids]:
            yield Step("Archive", safe, _what_archiving_keeps(safe), "KILL")


def _what_archiving_keeps(safe: list[Entry]) -> str:
    command = "`graveyard archive add --killed`"
    ignored = [
        f"{work.ignored_words} in {entry.name}"
        for entry in safe
        if (work := entry.verdict.unsaved_work).ignored
    ]
    if not ignored:
        return f"All the work that git knows of is on a remote. Run {command}."
    shown = ignored[:_MOST_WITH_IGNORED]
    if more := len(ignored) - len(shown):
        shown.append(f"others in {plural(more, 'more project')}")
    return f"No remote has these ignored files: {'; '.join(shown)}. {command} keeps them."
