"""Has the model judge the repositories of a run, several at a time."""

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
from graveyard_llm.budget import Budget, OverBudget
from graveyard_llm.caller import Caller, Stopped
from graveyard_llm.forecast import Forecast, dollars
from graveyard_llm.questions import Questions, agent_findings
from graveyard_llm.roles import AnswerT, Question

_ENDS_THE_RUN = ("fatal", "unreachable", "out-of-memory")


class Outcome(NamedTuple):
    verdict: Verdict
    findings: tuple[AgentFindings, ...] = ()
    problem: Problem | None = None


class _RoleFailed(Exception):
    def __init__(self, role: str, error: ModelError) -> None:
        self.failures = {role: error}


class Scheduler:
    def __init__(self, job: EngineJob, caller: Caller, budget: Budget, at_once: int) -> None:
        self.aborted: str | None = None
        self.has_left_some_out = False
        self._job = job
        self._caller = caller
        self._budget = budget
        self._at_once = at_once

    def judge_all(self, forecasts: Sequence[Forecast]) -> list[Outcome]:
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
            release = self._budget.admit(forecast.needed)
        except OverBudget:
            return partial(self._over_budget, forecast.questions)

        def judge() -> Outcome:
            try:
                outcome = self._judge_or_keep_offline(forecast.questions)
            finally:
                release()
            if forecast.calls and not self._caller.stop.is_set():
                self._report(outcome.verdict)
            return outcome

        return judge

    def _judge_or_keep_offline(self, questions: Questions) -> Outcome:
        try:
            return self._judge(questions)
        except OverBudget:
            return self._over_budget(questions)
        except Stopped:
            offline = questions.subject.offline
            return Outcome(verdicts.kept_offline(offline, "the run stopped before its turn ended"))

    def _judge(self, questions: Questions) -> Outcome:
        opinions, failures = self._ask_agents(questions)
        findings = agent_findings(opinions, list(failures))
        if not failures:
            try:
                return Outcome(self._decide(questions, opinions, findings), findings)
            except _RoleFailed as failed:
                failures = failed.failures
        verdict = verdicts.degraded(questions.subject, self._job.engine, failures)
        return Outcome(verdict, findings, self._problem(verdict, verdict.self_verify_notes))

    def _ask_agents(
        self, questions: Questions
    ) -> tuple[dict[str, list[Opinion]], dict[str, ModelError]]:
        asked = {
            question.role.name: background.start(partial(self._ask, questions, question))
            for question in questions.agent_questions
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
        questions: Questions,
        opinions: Mapping[str, list[Opinion]],
        findings: tuple[AgentFindings, ...],
    ) -> Verdict:
        subject = questions.subject
        fused = self._ask(questions, questions.fusion_question(opinions))
        if fused.is_self_reported:
            why = "the model's SHIP rested only on what the project's documents say"
            return verdicts.kept_offline(subject.offline, why)
        cap = self._job.host.completeness(RepoFindings(repo=subject.offline.repo, agents=findings))
        verdict = verdicts.from_model(subject, self._job.engine, fused, cap)
        if self._job.skip_verify:
            return verdict
        verification = self._ask(questions, questions.verify_question(opinions, fused))
        return verdicts.verified(verdict, verification)

    def _ask(self, questions: Questions, question: Question[AnswerT]) -> AnswerT:
        role, repo = question.role.name, questions.subject.offline.repo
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

    def _over_budget(self, questions: Questions) -> Outcome:
        self.has_left_some_out = True
        why = f"it did not fit under the spending cap of {dollars(self._budget.cap)}"
        verdict = verdicts.kept_offline(questions.subject.offline, why)
        message = f"Not judged by the model: {why}. Scan again, or raise --max-cost."
        return Outcome(verdict, problem=self._problem(verdict, message, failure=False))

    def _problem(self, verdict: Verdict, message: str, failure: bool = True) -> Problem:
        source = self._job.engine
        return Problem(
            stage="engine", source=source, path=verdict.path, message=message, failure=failure
        )

    def _report(self, verdict: Verdict) -> None:
        spent = self._budget.usage.cost_usd
        so_far = f" ({dollars(spent)} so far)" if spent else ""
        self._tell(f"{verdict.repo}: {verdict.engine_note or verdict.verdict}{so_far}")

    def _tell(self, line: str) -> None:
        self._job.notify(printable(line))
