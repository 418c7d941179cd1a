"""One repository's questions, each built from the answers before it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain
from typing import NamedTuple

from graveyard.api import (
    AgentFindings,
    Audit,
    Case,
    Finding,
    Reason,
    Verdict,
    VerdictName,
    Verification,
    listing,
)
from graveyard_llm.answers import FusedVerdict, Opinion, read_agent, read_fusion, read_verify
from graveyard_llm.numbered_evidence import Entry, Section
from graveyard_llm.privacy import Scrubber
from graveyard_llm.reply_schemas import STRENGTHS, AgentReply, FusionReply, Strength, VerifyReply
from graveyard_llm.roles import AGENTS, FUSION, VERIFY, Question, QuestionBuilder
from graveyard_llm.slices.common import overview, purpose
from graveyard_llm.source.reading import Reading

Opinions = Mapping[str, Sequence[Opinion]]
"""By agent."""

_DURATION = re.compile(r"\b(\d[\d,]*) (day|week|month)s?\b(?! ago)")
_DAYS = {"day": 1, "week": 7, "month": 30}


class Subject(NamedTuple):
    """A repository, and what the offline engine made of it."""

    offline: Verdict
    audit: Audit
    case: Case
    scrubber: Scrubber
    reading: Reading


class Questions:
    def __init__(self, subject: Subject, builder: QuestionBuilder) -> None:
        self.subject = subject
        self._builder = builder

    @cached_property
    def agent_questions(self) -> list[Question[list[Opinion]]]:
        """An agent whose facts are missing is not asked."""
        scrubber, reading = self.subject.scrubber, dict(self.subject.reading)
        reading["intent-drift"] = [self._signs, *reading.get("intent-drift", ())]
        return [
            self._builder.question(
                role,
                [*sections, *reading.get(role.name, ())],
                scrubber,
                AgentReply,
                partial(read_agent, role.name),
            )
            for role, slice_of in AGENTS.items()
            if (sections := slice_of(self.subject.case))
        ]

    def fusion_question(self, opinions: Opinions) -> Question[FusedVerdict]:
        sections = [overview(self.subject.case), purpose(self.subject.case), self._category]
        for agent, held in opinions.items():
            sections.append(Section(f"Findings of {agent}", list(map(_weighed, held))))
        for title, held in self._offline_opinions.items():
            sections.append(Section(title, list(map(_weighed, held))))
        scrubber = self.subject.scrubber
        return self._builder.question(FUSION, sections, scrubber, FusionReply, read_fusion)

    def verify_question(
        self, opinions: Opinions, fused: FusedVerdict | None
    ) -> Question[Verification]:
        """Before the fusion has answered, it is as much of the question as can be known."""
        sections = [overview(self.subject.case), self._category]
        if fused:
            category = self.subject.case.evidence.category or fused.category
            claim = (
                f"{fused.verdict}, with {fused.confidence} confidence, in the category "
                f"{category or self.subject.offline.category}. {fused.summary}"
            )
            whole = (self.subject.case.evidence.cite(),)
            held = chain(*opinions.values(), *self._offline_opinions.values())
            against = _by_weight([each for each in held if _opposes(each.finding, fused.verdict)])
            sections = [
                Section("The verdict", [Entry(claim, whole), fused.category_reason]),
                *_reasons_and_grounds(fused.reasons),
                Section("Findings against it", list(map(_weighed, against))),
                *sections,
            ]
        scrubber = self.subject.scrubber
        return self._builder.question(VERIFY, sections, scrubber, VerifyReply, read_verify)

    @property
    def _category(self) -> Section:
        offline, whole = self.subject.offline, (self.subject.case.evidence.cite(),)
        why = offline.category_reason or Reason(text="")
        state = ", and in progress" if offline.in_progress else ""
        is_set = self.subject.case.evidence.category
        source = "The owner has settled that" if is_set else "By the rules,"
        reason = _DURATION.sub(_band, why.text)
        text = f"{source} its category is {offline.category}{state}. {reason}"
        return Section("Category", [Entry(text.strip(), why.citations or whole)])

    @property
    def _signs(self) -> Section:
        held = chain(*self._offline_opinions.values())
        signs = [each for each in held if each.finding.category not in (None, "product")]
        return Section("Signs that it is no product", list(map(_weighed, _by_weight(signs))))

    @cached_property
    def _offline_opinions(self) -> dict[str, list[Opinion]]:
        """A third party's agent gets a section of its own, so that it is never crowded out."""
        built_in = {role.name for role in AGENTS}
        groups: dict[str, list[Opinion]] = {}
        for agent in self.subject.audit.findings.agents:
            is_ours = agent.name in built_in
            title = "Rule-based findings" if is_ours else f"Findings of the agent {agent.name}"
            for finding in agent.findings:
                text = finding.text if is_ours else _DURATION.sub(_band, finding.text)
                if finding.citations:
                    opinion = Opinion(finding, Entry(text, finding.citations))
                    groups.setdefault(title, []).append(opinion)
        return {title: _by_weight(held) for title, held in groups.items()}


def agent_findings(opinions: Opinions, failed: Sequence[str]) -> tuple[AgentFindings, ...]:
    """The four agents' results, named so as to be saved beside those of the rule-based ones."""
    results = []
    for role in AGENTS:
        findings = tuple(opinion.finding for opinion in opinions.get(role.name, ()))
        results.append(
            AgentFindings(
                name=f"model/{role.name}",
                status="failed" if role.name in failed else "ok" if findings else "abstained",
                findings=findings,
            )
        )
    return tuple(results)


def _strength(finding: Finding) -> Strength:
    """Coarse, so that a strength that drifts with the date does not change the request."""
    return min(STRENGTHS, key=lambda word: abs(STRENGTHS[word] - finding.strength))


def _by_weight(opinions: Sequence[Opinion]) -> list[Opinion]:
    return sorted(opinions, key=lambda opinion: -STRENGTHS[_strength(opinion.finding)])


def _weighed(opinion: Opinion) -> Entry:
    finding, entry = opinion
    parts: list[str] = [_strength(finding)]
    for side, verdicts in (("for", finding.supports), ("against", finding.opposes)):
        if verdicts:
            parts.append(f"{side} {listing([verdict.lower() for verdict in verdicts], 6)}")
    if finding.category:
        parts.append(f"a sign of the category {finding.category}")
    if entry.is_self_reported:
        parts.append("a document's word only")
    return replace(entry, text=f"({'; '.join(parts)}) {entry.text}")


def _opposes(finding: Finding, verdict: VerdictName) -> bool:
    return verdict in finding.opposes or bool(finding.supports and verdict not in finding.supports)


def _reasons_and_grounds(reasons: Sequence[Entry]) -> Iterator[Section]:
    code: dict[Entry, None] = {}
    for number, reason in enumerate(reasons, 1):
        grounds = dict.fromkeys(_grounds(reason))
        facts = [each for each in grounds if not each.code]
        code |= dict.fromkeys(each for each in grounds if each.code)
        yield Section(f"Reason {number}, then the evidence that it cites", [reason, *facts])
    yield Section("Code that the reasons cite", list(code), is_code=True)


def _grounds(entry: Entry) -> list[Entry]:
    """The evidence at the bottom of a chain of citations."""
    return [ground for part in entry.basis for ground in _grounds(part)] or [entry]


def _band(duration: re.Match[str]) -> str:
    """A third party may write an age in any way, and it would differ tomorrow."""
    days = int(duration[1].replace(",", "")) * _DAYS[duration[2]]
    return "under 90 days" if days < 90 else "several months" if days < 365 else "over a year"
