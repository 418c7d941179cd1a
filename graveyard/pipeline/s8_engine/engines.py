"""Choosing an engine, and holding its verdicts to the same standard as the offline ones."""

from collections.abc import Sequence
from dataclasses import dataclass

from graveyard.model.engine import EngineJob, EngineResult
from graveyard.model.errors import UsageError, did_you_mean, stopping_the_run
from graveyard.model.evidence import Evidence
from graveyard.model.run import Run
from graveyard.model.specs import Engine, Provider
from graveyard.model.verdict import Verdict
from graveyard.pipeline.s5_evidence.collector import Collected
from graveyard.pipeline.s7_verdicts.completeness import cap
from graveyard.pipeline.s7_verdicts.judge import RULES_ENGINE
from graveyard.pipeline.s7_verdicts.urgent import put_urgent_first
from graveyard.pipeline.shared.citations import CitationChecker
from graveyard.pipeline.shared.guard import Guard, Step
from graveyard.pipeline.shared.toolkit import Toolkit
from graveyard.registry.config import environment
from graveyard.registry.plugins import Registry

_CAN_BE_UNFINISHED = ("product", "practice")
_FOR_PRODUCTS = ("REVIVE", "REFACTOR", "EXTRACT")


@dataclass(frozen=True)
class EngineChoice:
    """`spec` is None for the offline engine."""

    name: str
    why: str
    spec: Engine | None = None


def choose_engine(
    registry: Registry, flag: str | None, setting: str, *, assume_key: bool = False
) -> EngineChoice:
    """By the flag, else the setting, else whichever engine's key is set."""
    engines = {engine.name: engine for engine in registry.components(Engine)}
    name, why = (flag, "from --engine") if flag else (setting, "from your settings")
    if name == "auto":
        for engine in engines.values():
            if variable := next(filter(environment, engine.default_when_set), None):
                return EngineChoice(engine.name, f"because {variable} is set", engine)
            if assume_key and engine.default_when_set:
                return EngineChoice(engine.name, "as if its key were set", engine)
        return EngineChoice(RULES_ENGINE, "offline, because no API key is set")
    if name == RULES_ENGINE:
        return EngineChoice(name, f"offline, {why}")
    if generic := next((engine for engine in engines.values() if engine.serves_providers), None):
        engines = {provider.name: generic for provider in registry.components(Provider)} | engines
    if name not in engines:
        hint = did_you_mean(name, [RULES_ENGINE, *engines])
        raise UsageError(f"There is no engine '{name}'. {hint}")
    return EngineChoice(name, why, engines[name])


def run_engine(toolkit: Toolkit, engine: Engine, job: EngineJob) -> EngineResult:
    """An engine that crashes leaves the offline verdicts standing."""

    def run() -> EngineResult:
        with stopping_the_run():
            return EngineResult.model_validate(toolkit.call(engine, engine.run, job))

    guard = Guard(toolkit)
    result = guard.attempt(Step("engine", engine.name), run, engine)
    return result or EngineResult(problems=tuple(guard.problems))


def merge(offline: Run, name: str, result: EngineResult, repos: Sequence[Collected]) -> Run:
    """The run with the engine's verdicts, findings and usage."""
    given = {verdict.id: verdict for verdict in result.verdicts}
    report, audits = offline.report, dict(offline.audits)
    verdicts = [
        reconcile(_checked(given[was.id], was, repo), offline)
        if given.get(was.id, was) != was
        else was
        for was, repo in zip(report.verdicts, repos, strict=True)
    ]
    for repo_id in audits.keys() & result.findings.keys():
        findings = audits[repo_id].findings
        agents = findings.agents + result.findings[repo_id]
        findings = findings.model_copy(update={"agents": agents})
        audits[repo_id] = audits[repo_id].model_copy(update={"findings": findings})
    changes = {
        "engine": name,
        "verdicts": tuple(verdicts),
        "usage": result.usage,
        "problems": report.problems + result.problems,
        "provenance": report.provenance.model_copy(update={"models": result.models}),
    }
    return Run(report.model_copy(update=changes), audits)


def _checked(verdict: Verdict, offline: Verdict, repo: Collected) -> Verdict:
    with CitationChecker(repo.git, repo.citable, offline.github) as checker:
        checked = checker.check(verdict, offline.commit)
    changes = {
        "confidence": cap(verdict.confidence, verdict.evidence_completeness),
        # The host's own reasons need no citation.
        "reasons": offline.reasons if verdict.reasons == offline.reasons else checked.reasons,
    }
    return checked.model_copy(update=changes)


def _may_sort(verdict: Verdict, was: Verdict, evidence: Evidence) -> bool:
    """Another category needs a cited reason and a verdict that suits it. The owner's stands."""
    why = verdict.category_reason
    is_argued = bool(why and why.citations and why != was.category_reason)
    suits = verdict.category == "product" or verdict.verdict not in _FOR_PRODUCTS
    return verdict.category != was.category and is_argued and suits and not evidence.category


def reconcile(verdict: Verdict, offline: Run) -> Verdict:
    """Another judge's verdict, with what is not a judge's to change."""
    was = next(each for each in offline.report.verdicts if each.id == verdict.id)
    audit = offline.audits[verdict.id]
    is_active = "REVIVE" in audit.scores.vetoes  # Only what has stopped can be revived.
    sorter = verdict if _may_sort(verdict, was, audit.evidence) else was
    is_resorted = sorter is not was
    is_promoted = (was.verdict != "SHIP" or is_resorted) and sorter.category in _CAN_BE_UNFINISHED
    is_unfinished = bool(verdict.blockers) or (is_resorted and sorter.category == "practice")
    in_progress = verdict.verdict == "SHIP" and (
        (was.in_progress and not is_resorted) or (is_promoted and is_active and is_unfinished)
    )
    places = verdict.next_action_citations
    are_stale = places == was.next_action_citations and verdict.next_action != was.next_action
    changes = {
        "about": was.about,
        "github": was.github,
        "last_worked": was.last_worked,
        "next_action_citations": () if are_stale else places,
        "offline_verdict": was.verdict,
        "category": sorter.category,
        "category_reason": sorter.category_reason,
        "in_progress": in_progress,
        # Work in progress is always shown with what is missing.
        "blockers": verdict.blockers or (was.blockers if in_progress else ()),
    }
    return put_urgent_first(verdict.model_copy(update=changes), audit.evidence)
