"""A run as its owner thinks of it: ranked, grouped, and with a few things to do first."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from graveyard.api import VERDICTS, Run, VerdictName, listing, plural
from graveyard_reports.entry import Entry


class Meaning(NamedTuple):
    title: str
    gloss: str


MEANINGS: dict[VerdictName, Meaning] = {
    "SHIP": Meaning("Ship", "Finished, or a day or two from it."),
    "REVIVE": Meaning("Revive", "Dormant and unfinished, with sound work to pick up."),
    "REFACTOR": Meaning("Refactor", "It works, but its structure is doing harm."),
    "EXTRACT": Meaning("Extract", "One piece is worth keeping; the rest is not."),
    "KILL": Meaning("Kill", "Archive it and move on."),
    "INSUFFICIENT_DATA": Meaning("Can't tell", "Too little is there, or could be read."),
}
_OUTLOOKS: dict[VerdictName, str] = {
    "SHIP": "ready to ship",
    "REVIVE": "worth reviving",
    "REFACTOR": "worth untangling",
    "EXTRACT": "with a piece to keep",
    "KILL": "to lay to rest",
}


class Step(NamedTuple):
    """One thing to do first. `verdict` is None for what is urgent whatever the verdict."""

    verb: str
    entries: list[Entry]
    text: str
    verdict: VerdictName | None = None


@dataclass(frozen=True)
class Portfolio:
    """The owner's projects and other people's, each with the most promising first."""

    own: list[Entry]
    others: list[Entry]

    @classmethod
    def of(cls, run: Run) -> "Portfolio":
        ranked = sorted(Entry.all_in(run), key=Entry.rank)
        own = [entry for entry in ranked if not entry.verdict.is_someone_elses]
        others = [entry for entry in ranked if entry.verdict.is_someone_elses]
        # Someone who scans only other people's projects still wants them ranked.
        return cls(own, others) if own else cls(others, [])

    @property
    def caveat(self) -> str:
        foreign = self.own and self.own[0].verdict.is_someone_elses
        return "These are all other people's projects." if foreign else ""

    @property
    def entries(self) -> list[Entry]:
        return self.own + self.others

    @cached_property
    def groups(self) -> dict[VerdictName, list[Entry]]:
        """The owner's projects under each verdict, even one that none has."""
        return {name: [e for e in self.own if e.verdict.verdict == name] for name in VERDICTS}

    @property
    def headline(self) -> str:
        total = plural(len(self.entries), "repository", "repositories")
        counts = [
            f"{len(group):,} with too little to judge"
            if name == "INSUFFICIENT_DATA"
            else f"{len(group):,} to {name.lower()}"
            for name, group in self.groups.items()
            if group
        ]
        if self.others:
            counts.append(f"{len(self.others):,} by other people")
        return f"{total}: {listing(counts, len(counts))}." if counts else f"{total}."

    @property
    def outlook(self) -> str:
        """The best news there is."""
        for name, words in _OUTLOOKS.items():
            if group := self.groups[name]:
                return f"{len(group):,} {words}"
        return "nothing to judge yet"

    @property
    def at_risk(self) -> list[Entry]:
        """Those with work on this disk alone, the most first."""
        unsaved = [entry for entry in self.entries if entry.unsaved]
        return sorted(unsaved, key=lambda entry: -entry.unsaved_changes)

    @property
    def first_steps(self) -> list[Step]:
        return [*self._rescues(), *self._best_of_each(), *self._burials()]

    def _rescues(self) -> Iterator[Step]:
        if at_risk := self.at_risk:
            yield Step("Back up", at_risk[:1], at_risk[0].verdict.unsaved_work.summary)
        if leaking := [entry for entry in self.own if entry.leaks]:
            where = f"See {leaking[0].leaks}." if len(leaking) == 1 else "Each card says where."
            yield Step("Revoke the keys in", leaking, f"{where} Git remembers deleted ones too.")

    def _best_of_each(self) -> Iterator[Step]:
        for name in ("SHIP", "REVIVE", "REFACTOR", "EXTRACT"):
            # The next action serves our verdict, so it is no use where the owner has overruled it.
            agreed = [entry for entry in self.groups[name] if entry.decision == name]
            unreleased = [entry for entry in agreed if name == "SHIP" and not entry.is_released]
            for best in (unreleased or agreed)[:1]:
                verb = "Extract from" if name == "EXTRACT" else MEANINGS[name].title
                yield Step(verb, [best], best.verdict.next_action, name)

    def _burials(self) -> Iterator[Step]:
        safe = [
            entry
            for entry in self.groups["KILL"]
            if entry.decision == "KILL" and entry.verdict.confidence != "low"
            if not entry.unsaved and not any(problem.failure for problem in entry.problems)
        ]
        if safe:
            yield Step("Archive", safe, "All the work that git knows of is on a remote.", "KILL")
