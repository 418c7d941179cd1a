"""Choosing the reasons, the blockers and the next action, so that they tell one story."""

import re
from functools import cached_property

from graveyard.api import Case, Finding, Reason, Smell, VerdictName
from graveyard_fusion.outcome import Outcome
from graveyard_fusion.settings import FITTED
from graveyard_fusion.story import next_steps, why_category
from graveyard_fusion.story.contradictions import in_agreement, undisputed
from graveyard_fusion.story.known_facts import FICTION, Known, Said
from graveyard_fusion.story.signs_of_done import direct_signs, lesser_signs
from graveyard_fusion.story.summary import summarise
from graveyard_fusion.story.unfinished_work import Gap, find_gap
from graveyard_fusion.story.why_kill import why_nothing_is_lost
from graveyard_fusion.story.why_refactor import harmful_structure, why_it_hurts
from graveyard_fusion.story.why_revive import why_unfinished
from graveyard_fusion.story.why_ship import is_unsure, why_done
from graveyard_fusion.tally import Weighed

_KEPT = ("SHIP", "REVIVE", "REFACTOR")
# True of projects of every kind, so the last thing to say.
_BACKGROUND = (
    "architecture/skeleton",
    "architecture/sound",
    "code-health/licensed",
    "git-forensics/dormant",
    "git-forensics/no-wind-down",
    "git-forensics/still-growing",
    "intent-drift/undertaking",
)
# What is done may still have a list of wishes.
_WISHES = ("intent-drift/open-roadmap", "code-health/open-todos", "code-health/stand-ins")
# That people use it or wait on it supports no one verdict, and is worth saying of any.
_USERS = ("github/waited-on", "github/used")
_BESIDE_THE_PRODUCT = re.compile(
    r"(?i)(?:^|/)(?:scripts|tools|samples?|examples?|contrib|references?|artifacts|scratch)/"
)
_TRIFLE = 0.15  # Just under the least that a smell of medium severity has.
_WORTH_A_REMARK = 0.3
_MOST_BLOCKERS = 6


class Explanation:
    """What is said of an outcome."""

    def __init__(self, case: Case, outcome: Outcome) -> None:
        self._outcome = outcome
        self._verdict = outcome.verdict
        self._is_done = outcome.verdict == "SHIP" and not outcome.in_progress
        self._known = known = Known(case, outcome)
        self._repairs = self._find_repairs()
        self._urgent = [each for each in self._repairs if not self._is_a_trifle(each)]
        # A fault that is listed must not be denied by what is said beside it.
        known.findings = undisputed(known.findings, self._repairs)

    def _find_repairs(self) -> list[Finding]:
        """The gravest first. A weight only says how well a fault tells verdicts apart."""
        known = self._known
        if self._verdict not in _KEPT or self._outcome.by_rubric:
            return []
        found = [each for each in known.findings if "SHIP" in each.opposes and each.action]
        if self._is_done:
            found = [each for each in found if not self._is_no_hindrance(each)]
        if self._is_done and known.release:
            found = [each for each in found if not self._is_a_trifle(each)]
        found.sort(key=lambda each: (not self._is_grave(each), -each.strength))
        return found[:_MOST_BLOCKERS]

    def _is_no_hindrance(self, fault: Finding) -> bool:
        """To what is done: a wish, an overtaken `WIP`, a released branch, an assistant's notes."""
        git, commit = self._known.git, fault.citations[0].commit
        if fault.id == "git-forensics/mid-feature":
            return all(each.commit != commit for each in git.recent[:1])
        if fault.id == "git-forensics/unmerged-work":
            return any(tag.commit == commit and not tag.is_merged for tag in git.tags)
        if fault.id == "intent-drift/stale-docs":
            notes = {d.path for d in self._known.intent.documents if d.kind == "agent-notes"}
            return fault.citations[0].path in notes
        return fault.id in _WISHES

    def _is_grave(self, fault: Finding) -> bool:
        return any(each.severity == "high" for each in self._known.evidence.smells_of(fault.id))

    def _is_a_trifle(self, fault: Finding) -> bool:
        smells = self._known.evidence.smells_of(fault.id)
        return fault.strength < _TRIFLE or bool(smells and all(map(self._can_wait, smells)))

    def _can_wait(self, smell: Smell) -> bool:
        path = smell.citations[0].path or ""
        is_aside = _BESIDE_THE_PRODUCT.search(path) or self._known.is_unused(path)
        is_moot = smell.severity == "low" or self._known.is_parked(path)
        return is_moot or bool(is_aside and smell.severity == "medium")

    @property
    def _has_blockers(self) -> bool:
        # The next action lets a repair to what has long been done wait, and so does the summary.
        known = self._known
        return bool(known.evidence.credentials or (self._urgent and not known.is_long_done))

    @property
    def summary(self) -> str:
        return summarise(self._known, has_blockers=self._has_blockers)

    @property
    def category_reason(self) -> Reason:
        return why_category.why_this_category(self._known).reason

    @property
    def blockers(self) -> tuple[Reason, ...]:
        return tuple(Reason(text=e.action or "", citations=e.citations) for e in self._repairs)

    def reasons(self, most: int) -> tuple[Reason, ...]:
        """The answer to the verdict's question, and then what else sets the verdict apart."""
        if self._outcome.by_rubric:
            said = why_category.reasons_by_category(self._known)
        else:
            found = self._under_way() if self._outcome.in_progress else self._telling()
            said = [Said.of(each) for each in found if each in self._known.findings]
            said = [*filter(None, [self._lead]), *said]
        said = list(in_agreement(said))
        if self._is_done and self._urgent and not self._known.evidence.credentials:
            # The next action is to mend this, which makes no sense unless it is told.
            said.insert(1, Said.of(self._urgent[0]))
        remarks = self._known.putting_forward("REFACTOR")[:1] if self._is_done else []
        if most > 1 and remarks and remarks[0].strength >= _WORTH_A_REMARK:
            said.insert(most - 1, Said.of(remarks[0]))
        users = self._known.finding(*_USERS, least=_WORTH_A_REMARK)
        if users and self._verdict != "KILL" and not self._outcome.by_rubric:
            said.insert(
                0 if self._verdict == "INSUFFICIENT_DATA" else max(most - 1, 1), Said.of(users)
            )
        return tuple(dict.fromkeys(each.reason for each in in_agreement(said)))[:most]

    @cached_property
    def _gap(self) -> Gap | None:
        return find_gap(self._known)

    @cached_property
    def _lead(self) -> Said | None:
        """A plugin's finding that weighs most speaks for itself."""
        known = self._known
        weightiest = known.putting_forward(self._verdict)[:1]
        if weightiest and weightiest[0].id not in (*FITTED["weights"], *known.rules):
            return None
        match "REVIVE" if self._outcome.in_progress else self._verdict:
            case "SHIP":
                return why_done(known)
            case "REVIVE" if self._gap:
                return why_unfinished(known, self._gap)
            case "REFACTOR":
                return why_it_hurts(known)
            case "KILL":
                return why_nothing_is_lost(known)
        # Two counts of how little there is would seem to disagree.
        little = ("architecture/too-little", "category/next-to-nothing")
        said = Said.of(weightiest[0]) if weightiest else None
        return said._replace(covers=little) if said and said.covers[0] in little else said

    def _under_way(self) -> list[Finding]:
        """That it is active, and then what is missing. Signs of being done would mislead."""
        causes = self._outcome.tally.vetoes.values()
        active = [each.finding for each in self._outcome.weighed if each.finding.id in causes]
        unfinished = [each for each in self._known.findings if "SHIP" in each.opposes]
        return [*active, *self._urgent, *unfinished]

    def _telling(self) -> list[Finding]:
        verdict: VerdictName = "KILL" if self._outcome.is_kill_withheld else self._verdict

        def rank(each: Weighed) -> tuple[bool, bool, bool, float]:
            supports, is_background = each.finding.supports, each.finding.id in _BACKGROUND
            share = each.size / max(len(supports), 1)
            return verdict not in supports, is_background, supports[:1] != (verdict,), -share

        def is_relevant(each: Weighed) -> bool:
            if verdict in each.points:
                return each.points[verdict] > 0
            kept = (name in _KEPT for name in each.finding.supports)
            return verdict not in _KEPT and "SHIP" in each.finding.opposes and not any(kept)

        return [
            each.finding for each in sorted(filter(is_relevant, self._outcome.weighed), key=rank)
        ]

    @cached_property
    def next_action(self) -> Reason:
        known = self._known
        if self._outcome.by_rubric:
            return why_category.step_by_category(known).reason
        own = [each for each in known.putting_forward(self._verdict) if each.action]
        match "REVIVE" if self._outcome.in_progress else self._verdict:
            case "SHIP":
                step = self._finish(own)
            case "REVIVE":
                step = self._resume(own)
            case "REFACTOR":
                step = self._first_of(harmful_structure(known), *own) or next_steps.untangle(known)
            case "EXTRACT":
                step = self._first_of(*own) or next_steps.lift(known)
            case "KILL":
                # A fault may argue for KILL, but its step is to repair it.
                causes = [each for each in own if each.opposes != ("SHIP",) and each.id != FICTION]
                step = next_steps.archive(known, next(iter(causes), None))
            case _:
                step = self._first_of(known.finding(*_USERS)) or next_steps.look_and_decide(known)
        return step.reason

    def _finish(self, own: list[Finding]) -> Said:
        known = self._known
        is_grave = any(map(self._is_grave, self._urgent))
        is_shown = known.release or direct_signs(known) or any(lesser_signs(known))
        if self._outcome.is_spared and not (is_shown or is_grave):
            return next_steps.look_and_decide(known)
        others = [each for each in own if each.id != "git-forensics/released"]
        slips = [each for each in self._repairs if each.id not in known.rules]
        return (
            next_steps.if_still_wanted(known, self._first_of(*self._urgent))
            or self._first_of(known.finding(*_USERS))
            or next_steps.after_release(known)
            or next_steps.if_still_wanted(known, self._first_of(*others, *slips))
            or next_steps.release(known, is_unsure=is_unsure(known))
        )

    def _resume(self, own: list[Finding]) -> Said:
        if self._gap:
            # With no gap to go to, a grave fault in live work is a better start than "carry on".
            is_free = self._outcome.in_progress and not self._gap.what
            grave = (each for each in self._urgent if is_free and self._is_grave(each))
            return self._first_of(*grave) or self._gap.step
        return self._first_of(*own, *self._repairs) or next_steps.look_and_decide(self._known)

    @staticmethod
    def _first_of(*findings: Finding | None) -> Said | None:
        return next((next_steps.step_of(each) for each in findings if each and each.action), None)
