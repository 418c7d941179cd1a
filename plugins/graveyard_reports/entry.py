"""One repository of a run, and the things that the brief and the dashboard both say about it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import PurePath
from typing import get_args

from graveyard.api import (
    Confidence,
    Evidence,
    Finding,
    GitFacts,
    Problem,
    Reason,
    Run,
    ScanReport,
    Severity,
    Smell,
    Verdict,
    VerdictGroup,
    ago,
    listing,
    plural,
)
from graveyard_reports.add_ons import added_findings
from graveyard_reports.code_spans import ticked_names
from graveyard_reports.forges import Forge, forges_of

CONFIDENCES: tuple[Confidence, ...] = get_args(Confidence)
SEVERITIES: tuple[Severity, ...] = get_args(Severity)


@dataclass(frozen=True)
class Entry:
    """`evidence` is None for a verdict that was made elsewhere."""

    name: str
    verdict: Verdict
    group: VerdictGroup
    evidence: Evidence | None
    problems: tuple[Problem, ...]
    as_of: date
    scanned_path: str
    added: tuple[Finding, ...] = ()
    """What other people's plugins and packs found."""

    @classmethod
    def all_in(cls, run: Run) -> Iterator["Entry"]:
        report = run.report
        names = Counter(verdict.repo for verdict in report.verdicts)
        groups = {v.id: group for group, each in report.by_group().items() for v in each}
        for verdict in report.verdicts:
            audit = run.audits.get(verdict.id)
            evidence, unique = audit.evidence if audit else None, names[verdict.repo] == 1
            yield cls(
                name=verdict.repo if unique else shorten(verdict.path, report.scanned_path),
                verdict=verdict,
                group=groups[verdict.id],
                evidence=evidence,
                problems=_problems(report, verdict, evidence, unique),
                as_of=report.as_of,
                scanned_path=report.scanned_path,
                added=tuple(added_findings(audit, report.provenance.add_ons)) if audit else (),
            )

    def rank(self) -> tuple[int, int, str]:
        """In its group: the pinned, the surest, then the freshest in its owner's mind."""
        return (
            -1 if self.verdict.pinned else CONFIDENCES.index(self.verdict.confidence),
            -(self.last_worked or date.min).toordinal(),
            self.name.casefold(),
        )

    @property
    def ours(self) -> str:
        """Our own verdict in words, whatever is pinned."""
        as_grouped = {"category": "fork"} if self.group.name == "fork" else {}
        return self.verdict.model_copy(update=as_grouped).label

    @property
    def decision(self) -> str:
        """The owner's pin, or else ours."""
        return self.verdict.decision if self.verdict.pinned else self.ours

    @property
    def label(self) -> str:
        """The verdict, in words that fit what the repository is for."""
        return self.group.label(self.verdict)

    @property
    def git(self) -> GitFacts | None:
        return self.evidence.facts.git if self.evidence else None

    @cached_property
    def activity(self) -> list[GitFacts.Day]:
        return self.git.activity_until(self.as_of) if self.git else []

    @property
    def is_released(self) -> bool:
        on_github = self.verdict.github and self.verdict.github.latest_release
        return bool(on_github or (self.git and (self.git.tags or self.git.releases)))

    @cached_property
    def commits(self) -> int:
        return sum(day.commits for day in self.activity)

    @cached_property
    def forges(self) -> list[Forge]:
        unpushed = self.verdict.unsaved_work.unpushed
        return forges_of(self.evidence, unpushed) if self.evidence else []

    @cached_property
    def names(self) -> frozenset[str]:
        """Those whose backticks must not be taken for ours."""
        return ticked_names(self.verdict, self.evidence)

    @property
    def folder(self) -> str:
        """Where it is, if its name does not say."""
        place = shorten(self.verdict.path, self.scanned_path)
        return "" if self.name == place or self.verdict.path == self.scanned_path else place

    @property
    def gaps(self) -> list[Problem]:
        """The problems that left something unread. An engine's or a lookup's did not."""
        return [problem for problem in self.problems if problem.stage not in ("engine", "lookup")]

    @property
    def smells(self) -> tuple[Smell, ...]:
        return self.evidence.smells if self.evidence else ()

    @cached_property
    def leaks(self) -> str:
        """Where the likely credentials are."""
        found = self.evidence.credentials if self.evidence else ()
        places = [f"`{smell.citations[0].label}`" for smell in found]
        return listing(list(dict.fromkeys(places)), 2)

    @cached_property
    def smells_by_rule(self) -> dict[str, list[Smell]]:
        """The worst rule first, and the worst smell first within each."""
        groups: dict[str, list[Smell]] = {}
        for smell in sorted(self.smells, key=lambda smell: SEVERITIES.index(smell.severity)):
            groups.setdefault(smell.rule, []).append(smell)
        return groups

    @cached_property
    def lines(self) -> int:
        files = self.evidence.files if self.evidence else ()
        return sum(file.lines for file in files if file.role == "source")

    @property
    def languages(self) -> tuple[str, ...]:
        return self.evidence.profile.languages if self.evidence else ()

    @property
    def last_worked(self) -> date | None:
        """A run of an earlier release knows only the last commit."""
        return self.verdict.last_worked or (self.activity[-1].date if self.activity else None)

    @property
    def last_active(self) -> str:
        return ago((self.as_of - day).days) if (day := self.last_worked) else ""

    @property
    def unsaved(self) -> str:
        """The unsaved work in words, for under a label that already says what it is."""
        return self.verdict.unsaved_work.summary.removeprefix("Only on this disk: ")

    @property
    def vitals(self) -> list[str]:
        """Language, size and age, as far as they are known."""
        parts = (
            ", ".join(self.languages[:2]),
            plural(self.lines, "line") if self.lines else "",
            plural(self.commits, "commit") if self.commits else "",
            f"last worked on {self.last_active}" if self.last_active else "",
        )
        return [part for part in parts if part]

    @cached_property
    def reasons(self) -> list[Reason]:
        """With the category's, and without unsaved work, which has a place of its own."""
        verdict = self.verdict
        reasons = [each for each in verdict.reasons if each.text != verdict.unsaved_work.summary]
        if why := self.group.why(verdict):
            reasons = [each for each in reasons if each.text != why.text]
            reasons.insert(0, why)
        return reasons

    @property
    def summary(self) -> str:
        """Empty if it only repeats a reason."""
        said = self.verdict.outlook
        return "" if any(reason.text == said for reason in self.reasons) else said

    @property
    def gist(self) -> Reason:
        """What to say in one line of a repository that is set apart. A credential comes first."""
        leaks = {each.citations[0] for each in (self.evidence.credentials if self.evidence else ())}
        urgent = (each for each in self.reasons if leaks and leaks == set(each.citations))
        return next(urgent, self.reasons[0] if self.reasons else Reason(text=self.verdict.summary))

    @property
    def next_step(self) -> Reason:
        """The next action, with its own citations, or else those of the blocker that it is."""
        verdict, action = self.verdict, self.verdict.advice
        if verdict.next_action_citations and action == verdict.next_action:
            return Reason(text=action, citations=verdict.next_action_citations)
        return next((b for b in self.verdict.blockers if b.text == action), Reason(text=action))

    @property
    def warnings(self) -> list[Reason]:
        """What add-ons found that has not been said. Our own findings have been weighed."""
        said = [each.text for each in (*self.reasons, self.next_step, *self.later_blockers)]
        return [
            Reason(text=f"{each.text} (from {each.id})", citations=each.citations)
            for each in self.added
            if not any(each.text in text for text in said)
        ]

    @property
    def later_blockers(self) -> list[Reason]:
        """Those that the next action does not include."""
        verdict = self.verdict
        if verdict.is_overruled and verdict.decision == "KILL":
            return []
        return [each for each in verdict.blockers if each.text not in verdict.advice]


def _problems(
    report: ScanReport, verdict: Verdict, evidence: Evidence | None, unique: bool
) -> tuple[Problem, ...]:
    """Those of its evidence, and those that the report puts under its name or its path."""
    name = f"{verdict.repo}: "
    named = [
        problem.model_copy(update={"message": problem.message.removeprefix(name)})
        for problem in report.problems
        if unique and problem.message.startswith(name)
    ]
    placed = [
        p.model_copy(update={"path": None}) for p in report.problems if p.path == verdict.path
    ]
    return tuple(dict.fromkeys([*(evidence.problems if evidence else ()), *named, *placed]))


def shorten(path: str, root: str) -> str:
    """A folder's path from the scanned one, if it is under it."""
    folder = PurePath(path)
    return folder.relative_to(root).as_posix() if PurePath(root) in folder.parents else path


def long_date(day: date) -> str:
    return f"{day.day} {day:%B %Y}"
