"""How verdicts are grouped and worded for people. Only projects go by their verdict's name."""

from collections.abc import Sequence
from typing import NamedTuple

from graveyard.model.text import plural
from graveyard.model.verdict import Reason, Verdict
from graveyard.model.verdict_words import APART, apart_word


class VerdictGroup(NamedTuple):
    """A heading under which reports list repositories, from `ScanReport.by_group`.

    `name` is a verdict, `IN_PROGRESS`, or a category that is set apart from the projects. `gloss`
    says in a sentence what it means.
    """

    name: str
    title: str
    gloss: str

    @property
    def is_apart(self) -> bool:
        """Whether its members are something other than projects."""
        return self.name in APART

    def label(self, verdict: Verdict) -> str:
        """A member's verdict, in a word or two that fit the group."""
        if self.is_apart:
            return apart_word(self.name, verdict.verdict, verdict.in_progress).capitalize()
        return self.title

    def why(self, verdict: Verdict) -> Reason | None:
        """What sets a member apart, if that is known."""
        if self.is_apart and verdict.category == "product":
            return Reason(text="No commit in it is by you, going by the `identity` setting.")
        return verdict.category_reason if self.is_apart else None

    def counted(self, count: int) -> str:
        """`3 SHIP`, `2 in progress`, `1 fork`."""
        if self.is_apart:
            return plural(count, *APART[self.name].nouns)
        return f"{count:,} {'in progress' if self.name == 'IN_PROGRESS' else self.name}"


_GROUPS = (
    VerdictGroup("SHIP", "Ship", "Finished, or a day or two from it."),
    VerdictGroup("IN_PROGRESS", "In progress", "Active and sound, with work still to do."),
    VerdictGroup("REVIVE", "Revive", "Dormant and unfinished, with sound work to pick up."),
    VerdictGroup("REFACTOR", "Refactor", "It works, but its structure is doing harm."),
    VerdictGroup("EXTRACT", "Extract", "One piece is worth keeping; the rest is not."),
    VerdictGroup("KILL", "Kill", "Archive it and move on."),
    VerdictGroup("INSUFFICIENT_DATA", "Can't tell", "Too little is there, or could be read."),
    VerdictGroup("practice", "Practice", "Once it has served its purpose, keep it as a record."),
    VerdictGroup("personal", "Personal", "Kept for your own use, with nothing to release."),
    VerdictGroup("fork", "Forks", "Other people's work, which can be cloned again."),
)


def group_verdicts(verdicts: Sequence[Verdict]) -> dict[VerdictGroup, list[Verdict]]:
    """See `ScanReport.by_group`."""
    # Someone who scans only other people's projects still wants them ranked.
    has_own = not all(verdict.is_someone_elses for verdict in verdicts)
    members: dict[str, list[Verdict]] = {group.name: [] for group in _GROUPS}
    for verdict in verdicts:
        name: str = "IN_PROGRESS" if verdict.in_progress else verdict.verdict
        if verdict.pinned:
            name = verdict.pinned.verdict
        elif verdict.category != "product":
            name = verdict.category
        elif verdict.is_someone_elses and has_own:
            name = "fork"
        members[name].append(verdict)
    return {group: members[group.name] for group in _GROUPS}
