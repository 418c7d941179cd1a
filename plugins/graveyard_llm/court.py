"""Hears the repositories of a run, several at a time."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

from graveyard.api import (
    AbortRun,
    AgentFindings,
    EngineJob,
    ModelError,
    Problem,
    RepoFindings,
    Verdict,
    printable,
)
from graveyard_llm import background, verdicts
from graveyard_llm.answers import Opinion
from graveyard_llm.caller import Caller, Stopped
from graveyard_llm.forecast import Forecast, dollars
from graveyard_llm.hearing import Hearing, agent_findings
from graveyard_llm.meter import Meter, OverBudget
from graveyard_llm.roles import AnswerT, Question

_ENDS_THE_RUN = ("fatal", "unreachable", "out-of-memory")


class Outcome(NamedTuple):
    verdict: Verdict
    findings: tuple[AgentFindings, ...] = ()
    problem: Problem | None = None


class _RoleFailed(Exception):
    def __init__(self, role: str, error: ModelError) -> None:
        self.failures = {role: error}


class Court:
    def __init__(self, job: EngineJob, caller: Caller, meter: Meter, at_once: int) -> None:
        self.aborted: str | None = None
        self.has_left_some_out = False
        self._job = job
        self._caller = caller
        self._meter = meter
        self._at_once = at_once

    def hear_all(self, forecasts: Sequence[Forecast]) -> list[Outcome]:
        """Repositories are admitted in order, so the cap leaves out the same ones each time."""
        futures: list[Future[Outcome]] = []
        try:
            for forecast in forecasts:
                background.wait_until(futures, at_most=self._at_once - 1)
                futures.append(background.start(self._admit(forecast)))
            background.wait_until(futures)
        except KeyboardInterrupt:
            self._caller.stop.set()
            if any(forecast.expected for forecast in forecasts):
                self._job.notify("Keeping the replies that are paid for. Ctrl-C again quits now.")
                background.wait_until(futures)
            raise
        return [future.result() for future in futures]

    def _admit(self, forecast: Forecast) -> Callable[[], Outcome]:
        try:
            release = self._meter.admit(forecast.needed)
        except OverBudget:
            return partial(self._over_budget, forecast.hearing)

        def hear() -> Outcome:
            try:
                outcome = self._hear_to_any_end(forecast.hearing)
            finally:
                release()
            if forecast.calls and not self._caller.stop.is_set():
                self._report(outcome.verdict)
            return outcome

        return hear

    def _hear_to_any_end(self, hearing: Hearing) -> Outcome:
        try:
            return self._hear(hearing)
        except OverBudget:
            return self._over_budget(hearing)
        except Stopped:
            offline = hearing.subject.offline
            return Outcome(verdicts.kept_offline(offline, "the run stopped before its turn ended"))

    def _hear(self, hearing: Hearing) -> Outcome:
        opinions, failures = self._ask_agents(hearing)
        findings = agent_findings(opinions, list(failures))
        if not failures:
            try:
                return Outcome(self._decide(hearing, opinions, findings), findings)
            except _RoleFailed as failed:
                failures = failed.failures
        verdict = verdicts.degraded(hearing.subject, self._job.engine, failures)
        return Outcome(verdict, findings, self._problem(verdict, verdict.self_verify_notes))

    def _ask_agents(
        self, hearing: Hearing
    ) -> tuple[dict[str, list[Opinion]], dict[str, ModelError]]:
        asked = {
            question.role.name: background.start(partial(self._ask, hearing, question))
            for question in hearing.agent_questions
        }
        background.wait_until(asked.values())
        opinions, failures = {}, {}
        for agent, future in asked.items():
            try:
                opinions[agent] = future.result()
            except _RoleFailed as failed:
                failures.update(failed.failures)
        return opinions, failures

    def _decide(
        self,
        hearing: Hearing,
        opinions: Mapping[str, list[Opinion]],
        findings: tuple[AgentFindings, ...],
    ) -> Verdict:
        subject = hearing.subject
        ruling = self._ask(hearing, hearing.fusion_question(opinions))
        if ruling.is_hearsay:
            why = "the model's SHIP rested only on what the project's documents say"
            return verdicts.kept_offline(subject.offline, why)
        cap = self._job.host.completeness(RepoFindings(repo=subject.offline.repo, agents=findings))
        verdict = verdicts.ruled(subject, self._job.engine, ruling, cap)
        if self._job.skip_verify:
            return verdict
        verification = self._ask(hearing, hearing.verify_question(opinions, ruling))
        return verdicts.verified(verdict, verification)

    def _ask(self, hearing: Hearing, question: Question[AnswerT]) -> AnswerT:
        role, repo = question.role.name, hearing.subject.offline.repo
        try:
            return self._caller.ask(question, lambda news: self._tell(f"{repo}, {role}: {news}"))
        except (OverBudget, Stopped):
            raise
        except ModelError as error:
            if error.kind not in _ENDS_THE_RUN:
                raise _RoleFailed(role, error) from None
            cause = f"The {role} call to {question.request.model} failed. {error}"
        except AbortRun as error:
            cause = str(error)
        except Exception as error:  # A provider's own fault must not lose what was finished.
            cause = self._job.host.mask(f"The provider '{self._job.engine}' crashed: {error!r}")
        self.aborted = self.aborted or printable(cause)
        self._caller.stop.set()
        raise Stopped

    def _over_budget(self, hearing: Hearing) -> Outcome:
        self.has_left_some_out = True
        why = f"it did not fit under the spending cap of {dollars(self._meter.cap)}"
        verdict = verdicts.kept_offline(hearing.subject.offline, why)
        message = f"Not judged by the model: {why}. Scan again, or raise --max-cost."
        return Outcome(verdict, problem=self._problem(verdict, message, failure=False))

    def _problem(self, verdict: Verdict, message: str, failure: bool = True) -> Problem:
        source = self._job.engine
        return Problem(
            stage="engine", source=source, path=verdict.path, message=message, failure=failure
        )

    def _report(self, verdict: Verdict) -> None:
        spent = self._meter.usage.cost_usd
        so_far = f" ({dollars(spent)} so far)" if spent else ""
        self._tell(f"{verdict.repo}: {verdict.engine_note or verdict.verdict}{so_far}")

    def _tell(self, line: str) -> None:
        self._job.notify(printable(line))
