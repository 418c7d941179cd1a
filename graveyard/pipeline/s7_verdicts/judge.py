"""The `rules` engine: agents, then the fusion, then the verifiers."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import TypeVar

from graveyard.model.component import load
from graveyard.model.run import Audit
from graveyard.model.specs import Agent, Fusion, Verifier
from graveyard.model.verdict import (
    AgentFindings,
    Case,
    Decision,
    Finding,
    Reason,
    RepoFindings,
    Verdict,
    Verification,
    VerifyState,
)
from graveyard.pipeline.s6_context.context import InContext
from graveyard.pipeline.s7_verdicts.about import about, last_worked
from graveyard.pipeline.s7_verdicts.completeness import cap, completeness
from graveyard.pipeline.s7_verdicts.smell_findings import SMELLS, smell_findings
from graveyard.pipeline.s7_verdicts.urgent import put_urgent_first
from graveyard.pipeline.shared.citations import CitationChecker
from graveyard.pipeline.shared.guard import DAMAGE, Guard, Overran, Step, within
from graveyard.pipeline.shared.toolkit import Toolkit
from graveyard.repo.git_errors import step_for

T = TypeVar("T")
RULES_ENGINE = "rules"


class Judge:
    """Gives the offline verdicts of one run."""

    def __init__(self, toolkit: Toolkit, fusion: Fusion, as_of: date, *, verify: bool) -> None:
        self._toolkit = toolkit
        self._fusion = fusion
        self._as_of = as_of
        self._agents = toolkit.registry.components(Agent)
        self._verifiers = toolkit.registry.components(Verifier) if verify else []
        self._hung: set[Step] = set()

    def judge(self, subject: InContext, guard: Guard) -> tuple[Verdict, Audit]:
        """Failures of plugins go to the guard."""
        repo, learned, evidence = subject.repo, subject.learned, subject.repo.evidence
        # The agents do not hear that a remote is gone: it changes the advice, not the verdict.
        case = for_agents = Case(
            evidence,
            self._as_of,
            subject.relatives,
            subject.identity,
            learned.github,
            subject.contemporaries,
        )
        if learned.unsaved_work:
            evidence = evidence.model_copy(update={"unsaved_work": learned.unsaved_work})
            case = replace(case, evidence=evidence)
        findings = RepoFindings(repo=evidence.profile.name, agents=())
        decision, checks = _without_judging(case), []
        if decision is None:
            with CitationChecker(repo.git, repo.citable, case.github) as checker:
                asked = (each for each in self._agents if case.github or not each.needs_github)
                agents = tuple(self._ask(agent, for_agents, checker, guard) for agent in asked)
                if smells := tuple(smell_findings(evidence)):
                    agents += (AgentFindings(name=SMELLS, status="ok", findings=smells),)
                findings = findings.model_copy(update={"agents": agents})
                decision = self._fuse(case, findings, checker, guard)
            checks = self._verify(case, findings, decision, guard)
        verdict = _verdict(case, findings, decision, checks)
        git = evidence.facts.git
        known = {
            "github": case.github,
            "is_someone_elses": subject.is_someone_elses,
            "about": about(case, verdict.category, self._toolkit.mask),
            "last_worked": last_worked(case),
            "last_tag": git.tags[0].name if git and git.tags else None,
        }
        verdict = verdict.model_copy(update=known)
        audit = Audit(evidence=evidence, findings=findings, scores=decision.scores)
        return put_urgent_first(verdict, evidence), audit

    def review_settings(self, guard: Guard) -> None:
        """Note what the fusion finds wrong with its own settings."""
        toolkit, fusion = self._toolkit, self._fusion
        ids: dict[str, list[str] | None] = {SMELLS: list(toolkit.rule_info)}
        for agent in self._agents:
            ids[agent.name] = None
            with suppress(Exception):  # It is reported when the agent is called.
                ids[agent.name] = [signal.id for signal in load(agent.signals or "")]
        if review := fusion.review:
            step = Step("settings", fusion.name)
            warnings = guard.attempt(step, lambda: list(toolkit.call(fusion, review, ids)), fusion)
            for warning in warnings or ():
                guard.note(step, f"{toolkit.config.path}: {warning}")

    def _call(
        self,
        guard: Guard,
        component: Agent | Fusion | Verifier,
        convert: Callable[[object], T],
        *arguments: object,
    ) -> T | None:
        step = Step("judge", component.name)

        def run() -> T:
            if step in self._hung:
                raise Overran("it hung on another repository")
            try:
                return within(
                    self._toolkit.limits.plugin_seconds,
                    lambda: convert(self._toolkit.call(component, component.run, *arguments)),
                )
            except Overran:
                self._hung.add(step)
                raise

        return guard.attempt(step, run, component)

    def _ask(
        self, agent: Agent, case: Case, checker: CitationChecker, guard: Guard
    ) -> AgentFindings:
        def convert(findings: object) -> tuple[Finding, ...]:
            answer = {"name": agent.name, "status": "ok", "findings": findings or ()}
            return AgentFindings.model_validate(answer).findings

        findings = self._call(guard, agent, convert, case)
        if findings is None:
            return AgentFindings(name=agent.name, status="failed")
        checked = (f.model_copy(update={"citations": checker.keep(f.citations)}) for f in findings)
        cited = tuple(finding for finding in checked if finding.citations)
        if lost := {finding.id for finding in findings} - {finding.id for finding in cited}:
            message = f"The finding {min(lost)} was dropped: it cites nothing that exists."
            guard.note(Step("judge", agent.name), message)
        return AgentFindings(name=agent.name, status="ok" if cited else "abstained", findings=cited)

    def _fuse(
        self, case: Case, findings: RepoFindings, checker: CitationChecker, guard: Guard
    ) -> Decision:
        decision = self._call(guard, self._fusion, Decision.model_validate, case, findings)
        if decision is None:
            cause = f"The fusion '{self._fusion.name}' failed on this repository."
            return _undecided(cause, "Scan again with --debug to see why, or use another --fusion.")
        decision = checker.check(decision, case.evidence.profile.commit)
        if not decision.reasons and decision.verdict != "INSUFFICIENT_DATA":
            cause = f"The fusion '{self._fusion.name}' said {decision.verdict}, and cited nothing."
            guard.note(Step("judge", self._fusion.name), cause, failure=True)
            return _undecided(cause, "Use another --fusion.")
        return decision

    def _verify(
        self, case: Case, findings: RepoFindings, decision: Decision, guard: Guard
    ) -> list[Verification]:
        checks = (
            self._call(guard, verifier, Verification.model_validate, case, findings, decision)
            for verifier in self._verifiers
        )
        return [check for check in checks if check]


def _undecided(cause: str, next_action: str) -> Decision:
    return Decision(
        verdict="INSUFFICIENT_DATA",
        confidence="low",
        summary=cause,
        reasons=(Reason(text=cause),),
        next_action=next_action,
    )


def _without_judging(case: Case) -> Decision | None:
    """The host's own answer for a repository that is damaged or has no commits."""
    evidence = case.evidence
    if damage := next((each for each in evidence.problems if each.stage == DAMAGE), None):
        cause = f"{damage.path}: {damage.message}" if damage.path else damage.message
        step = step_for(cause) or "Run `git fsck` there, mend what git reports"
        return _undecided(cause, f"{step}, and scan again.")
    if evidence.profile.commit is None:
        cause = f"It has no commits. {evidence.unsaved_work.summary}".strip()
        if not evidence.unsaved_work.summary:
            return _undecided(cause, "There is nothing to do until it has a first commit.")
        return _undecided(cause, "Commit its files, then scan again.")
    git = evidence.facts.git
    if git and git.activity and not git.activity_until(case.as_of):
        cause = f"It has no commits by {case.as_of}: the first is dated {git.activity[0].date}."
        return _undecided(cause, "Scan it with a later --as-of.")
    return None


def _verdict(
    case: Case, findings: RepoFindings, decision: Decision, checks: Sequence[Verification]
) -> Verdict:
    evidence, original = case.evidence, None
    level = completeness(findings, evidence)
    challenges = [check for check in checks if check.state == "challenged" or check.override]
    state: VerifyState = "challenged" if challenges else "verified" if checks else "skipped"
    notes = " ".join(check.notes for check in challenges or checks)
    confidence = cap(decision.confidence, "partial") if challenges else decision.confidence
    if decision.verdict != "INSUFFICIENT_DATA" and any(check.override for check in checks):
        original, confidence = decision.verdict, "low"
        summary = f"Too little evidence to stand behind {original}."
        action = f"Look through it yourself: the signs point to {original}, but they are few."
        decision = decision.model_copy(
            update={"verdict": "INSUFFICIENT_DATA", "summary": summary, "next_action": action}
        )
    return Verdict(
        id=evidence.profile.id,
        repo=evidence.profile.name,
        path=evidence.profile.path,
        commit=evidence.profile.commit,
        verdict=decision.verdict,
        confidence=cap(confidence, level),
        summary=decision.summary,
        reasons=decision.reasons,
        next_action=decision.next_action,
        next_action_citations=() if original else decision.next_action_citations,
        blockers=decision.blockers,
        extract_candidates=decision.extract_candidates,
        unsaved_work=evidence.unsaved_work,
        evidence_completeness=level,
        evidence_digest=evidence.digest,
        self_verify_state=state,
        self_verify_notes=notes,
        original_verdict=original,
        engine=RULES_ENGINE,
        offline_verdict=decision.verdict,
        pinned=evidence.pinned,
        relatives=case.relatives,
        category=evidence.category or decision.category,
        category_reason=decision.category_reason
        if evidence.category in (None, decision.category)
        else None,
        in_progress=decision.in_progress and decision.verdict == "SHIP",
    )
