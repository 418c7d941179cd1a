"""The verdicts of a scan by group, each repository in about two lines."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import get_args

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from graveyard.cli.terminal import VERDICT_STYLES, cited, plain, print_wrapped, shortened
from graveyard.model.base import Confidence
from graveyard.model.groups import VerdictGroup
from graveyard.model.text import how_long_ago, printable
from graveyard.model.verdict import Reason, Verdict

Groups = Mapping[VerdictGroup, Sequence[Verdict]]

_MOST_IN_FULL = 3
_LEAST_ABOUT = 24
_INDENT = 4
_SENTENCE_END = re.compile(r"(?<=[.?!]) (?=[A-Z])")
# For these, the group's heading has already said what to do, and the question is why.
_SHOW_WHY = ("KILL", "INSUFFICIENT_DATA")


@dataclass(frozen=True)
class VerdictTable:
    """`names` are by id, and `leaking` are the ids with a credential."""

    out: Console
    groups: Groups
    names: Mapping[str, str]
    leaking: Collection[str]
    as_of: date

    def print(self) -> None:
        """A heading for each group, and under it the pinned, the surest, then the freshest."""
        for group, verdicts in self.groups.items():
            title = Text(group.title, VERDICT_STYLES.get(group.name, "bold"))
            if group.name in VERDICT_STYLES:
                title.plain = group.name
            heading = Text.assemble(title, (f" ({len(verdicts):,})  ", "bold"), group.gloss)
            print_wrapped(self.out, heading)
            for verdict in sorted(verdicts, key=_rank):
                self._print_title(verdict)
                for lead, text in self._details(group, verdict):
                    print_wrapped(self.out, text, _INDENT, lead)
            self.out.print()

    @property
    def _is_in_full(self) -> bool:
        return len(self.names) <= _MOST_IN_FULL

    def _print_title(self, verdict: Verdict) -> None:
        """The name, what it is, and at the right edge its age and our confidence."""
        longest = max(map(cell_len, self.names.values()))
        name = plain(self.names[verdict.id], "bold")
        name.pad_right(max(min(longest, self.out.width // 5) - name.cell_len, 0))
        sure = "pinned" if verdict.pinned else verdict.confidence
        facts = Text(f"{how_long_ago(verdict.last_worked, self.as_of)}  {sure:>6}".lstrip(), "dim")
        room = self.out.width - name.cell_len - facts.cell_len - 6
        about = printable(_beside_its_name(verdict))
        is_below = cell_len(about) > room and (self._is_in_full or room < _LEAST_ABOUT)
        beside = "" if is_below else shortened(about, room)
        gap = " " * (room - cell_len(beside))
        self.out.print(Text.assemble("  ", name, "  ", beside, gap, "  ", facts), soft_wrap=True)
        if is_below and about:
            below = about if self._is_in_full else shortened(about, self.out.width - _INDENT)
            print_wrapped(self.out, Text(below), _INDENT)

    def _details(self, group: VerdictGroup, verdict: Verdict) -> Iterator[tuple[str, Text]]:
        work, is_leaking = verdict.unsaved_work, verdict.id in self.leaking
        reasons = [each for each in verdict.reasons if each.text != work.summary]
        why = reasons[0] if reasons else Reason(text=verdict.summary)
        # A credential is the second reason, and leads the row.
        leak = reasons[:2][-1] if is_leaking and reasons else None
        if verdict.pinned:
            ours = verdict.label
            pin = (
                f"{verdict.decision} (ours: {ours}, {verdict.confidence}). {verdict.pinned.remark}"
            )
            yield "Your pin: ", plain(pin.rstrip())
        if group.is_apart:
            yield self._why(f"{group.label(verdict)}: ", leak or group.why(verdict) or why)
            has_step = is_leaking
        else:
            wants_why = group.name in _SHOW_WHY and not verdict.pinned
            if leak and (wants_why or self._is_in_full):
                yield self._why("Urgent: ", leak)
            if why is not leak and (self._is_in_full or (wants_why and not leak)):
                yield self._why("Our reason: " if verdict.is_overruled else "Why: ", why)
            is_urgent = is_leaking or (group.name == "KILL" and (work.summary or work.ignored))
            has_step = bool(is_urgent) or self._is_in_full or not wants_why
        if has_step and verdict.advice:
            yield "Next: ", self._step(verdict, "red" if is_leaking else "")
        if self._is_in_full and not group.is_apart:
            yield from _still_to_do(verdict)
        if work.summary and (group.is_apart or self._is_in_full):
            yield "", plain(work.summary, "yellow")

    def _room(self, lead: str) -> int:
        return self.out.width - _INDENT - len(lead)

    def _why(self, lead: str, reason: Reason) -> tuple[str, Text]:
        whole = cited(reason, 1)
        if self._is_in_full or whole.cell_len <= self._room(lead):
            return lead, whole
        return lead, Text(shortened(printable(reason.text), self._room(lead)))

    def _step(self, verdict: Verdict, style: str) -> Text:
        """As many sentences as fit a line, but always one whole, and the place to start at."""
        action = verdict.advice
        shown, *rest = [action] if self._is_in_full else _SENTENCE_END.split(action)
        while rest and (
            shown.count('"') % 2
            or shown.count("`") % 2
            or rest[0].startswith("Start at ")
            or cell_len(f"{shown} {rest[0]}") + 4 * bool(rest[1:]) <= self._room("Next: ")
        ):
            shown += f" {rest.pop(0)}"
        return plain(shown, style) + Text(" ..." if rest else "", "dim")


def _beside_its_name(verdict: Verdict) -> str:
    """`about`, less an opening that only repeats the name."""
    opening, _, rest = (verdict.about or "").partition(": ")
    said, name = (re.sub(r"[\s_-]", "", each).lower() for each in (opening, verdict.repo))
    return rest[0].upper() + rest[1:] if rest and said == name else verdict.about or ""


def _rank(verdict: Verdict) -> tuple[int, int]:
    sureness = -1 if verdict.pinned else get_args(Confidence).index(verdict.confidence)
    return sureness, -(verdict.last_worked or date.min).toordinal()


def _still_to_do(verdict: Verdict) -> Iterator[tuple[str, Text]]:
    missing = [each.text for each in verdict.blockers if each.text not in verdict.next_action]
    if verdict.in_progress and missing and not verdict.is_overruled:
        more = f" ({len(missing) - 1:,} more in the brief)" if missing[1:] else ""
        yield "Still to do: ", plain(missing[0] + more)
