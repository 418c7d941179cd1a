"""Asking an engine, and holding its verdicts to the same standard as the offline ones."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from graveyard.model.engine import EngineJob, EngineResult
from graveyard.model.errors import stopping_the_run
from graveyard.model.host import Host
from graveyard.model.run import Run
from graveyard.model.specs import Engine
from graveyard.model.verdict import Verdict
from graveyard.pipeline.s5_evidence.collector import Collected
from graveyard.pipeline.s7_verdicts.completeness import cap
from graveyard.pipeline.s8_engine.choice import EngineChoice
from graveyard.pipeline.s8_engine.reconciling import reconcile
from graveyard.pipeline.shared.citations import CitationChecker
from graveyard.pipeline.shared.guard import Guard, Step
from graveyard.pipeline.shared.toolkit import Toolkit


@dataclass(frozen=True)
class EngineRequest:
    """Which engine to ask, and how. The other fields are as in `EngineJob`."""

    choice: EngineChoice
    notify: Callable[[str], None] = lambda line: None
    max_cost: float | None = None
    refresh: bool = False
    dry_run: bool = False
    only_unsure: bool | None = None
    read_code: bool | None = None


def ask_engine(
    toolkit: Toolkit,
    host: Host,
    offline: Run,
    repos: Sequence[Collected],
    request: EngineRequest,
    *,
    verify: bool = True,
) -> tuple[Run, EngineResult]:
    """The run with the engine's verdicts, and the engine's whole answer."""
    choice = request.choice
    if choice.spec is None:
        return offline, EngineResult()
    job = EngineJob(
        engine=choice.name,
        run=offline,
        host=host,
        notify=request.notify,
        skip_verify=not verify,
        max_cost=request.max_cost,
        refresh=request.refresh,
        dry_run=request.dry_run,
        only_unsure=request.only_unsure,
        read_code=request.read_code,
    )
    result = _run(toolkit, choice.spec, job)
    return _merge(offline, choice.name, result, repos), result


def _run(toolkit: Toolkit, engine: Engine, job: EngineJob) -> EngineResult:
    """An engine that crashes leaves the offline verdicts standing."""

    def run() -> EngineResult:
        with stopping_the_run():
            return EngineResult.model_validate(toolkit.call(engine, engine.run, job))

    guard = Guard(toolkit)
    result = guard.attempt(Step("engine", engine.name), run, engine)
    return result or EngineResult(problems=tuple(guard.problems))


def _merge(offline: Run, name: str, result: EngineResult, repos: Sequence[Collected]) -> Run:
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
        "completed_at": datetime.now(UTC),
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
