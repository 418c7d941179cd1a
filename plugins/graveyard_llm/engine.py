"""A run of the model engine: forecast, preflight, questions and the bill."""

import math
from collections.abc import Iterator, Sequence
from contextlib import closing

from graveyard.api import EngineJob, EngineResult, ModelClient, Problem, UsageError
from graveyard_llm import preflight
from graveyard_llm.budget import Budget
from graveyard_llm.caller import Caller
from graveyard_llm.forecast import Forecast, dollars, estimate, forecast, preview
from graveyard_llm.questions import Questions
from graveyard_llm.replies import ReplyStore
from graveyard_llm.roles import ROLES, QuestionBuilder
from graveyard_llm.scheduler import Scheduler
from graveyard_llm.selection import Selection
from graveyard_llm.settings import ModelSettings

_PAID_CALLS_AT_ONCE = 4


def run(job: EngineJob, settings: ModelSettings) -> EngineResult:
    """Judge a run again, on the provider that has the engine's name."""
    with closing(job.host.provider(job.engine)) as client:
        return Session(job, settings, client).run()


class Session:
    def __init__(self, job: EngineJob, settings: ModelSettings, client: ModelClient) -> None:
        self._job = job
        self._settings = settings
        self._client = client
        self._cap = settings.max_cost if job.max_cost is None else job.max_cost
        if math.isnan(self._cap):
            raise UsageError("--max-cost needs an amount, such as 2.50.")
        self._store = ReplyStore(
            job.host.home, job.engine, job.run.report.scanned_path, job.refresh
        )
        self._read_code = settings.read_code if job.read_code is None else job.read_code
        only_unsure = settings.only_unsure if job.only_unsure is None else job.only_unsure
        self._selection = Selection(job, only_unsure=only_unsure, read_code=self._read_code)
        self.models = preflight.describe_models(client, settings)

    def run(self) -> EngineResult:
        if self._job.dry_run:
            shown = preview(self.forecasts(), self._cap)
            return EngineResult(preview=shown, problems=tuple(self._selection.problems))
        forecasts = self._prepare()
        self._job.notify(estimate(forecasts, self._cap))
        return self._judge(forecasts)

    def forecasts(self) -> list[Forecast]:
        """What each repository would take, worked out with no key and no call."""
        preflight.require_prices(self._job.engine, self.models)
        prompts = {role: self._job.host.prompt(role.name) for role in ROLES}
        builder = QuestionBuilder(
            self.models, prompts, self._settings.max_output_tokens, self._read_code
        )
        return [
            forecast(Questions(subject, builder), self._store, self._job.skip_verify)
            for subject in self._selection.subjects
        ]

    def _prepare(self) -> list[Forecast]:
        """The server is not even asked for a preflight when every reply is stored."""
        if all(model.price for model in self.models.values()):
            forecasts = self.forecasts()
            if not any(each.calls for each in forecasts):
                return forecasts
        wait = self._settings.max_retry_wait
        self.models = preflight.check_models(self._client, self.models, wait)
        forecasts = self.forecasts()
        self._store.begin()
        return forecasts

    def _judge(self, forecasts: Sequence[Forecast]) -> EngineResult:
        # A local server queues what it cannot serve, and the wait would count towards timeouts.
        is_free = not any(each.expected for each in forecasts)
        at_once = self._settings.concurrency or (1 if is_free else _PAID_CALLS_AT_ONCE)
        budget = Budget(self._cap)
        caller = Caller(self._client, self._store, budget, at_once, self._settings.max_retry_wait)
        scheduler = Scheduler(self._job, caller, budget, at_once)
        outcomes = scheduler.judge_all(forecasts)
        if not (scheduler.aborted or scheduler.has_left_some_out):
            self._store.finish()
        problems = [outcome.problem for outcome in outcomes if outcome.problem]
        return EngineResult(
            verdicts=(*(outcome.verdict for outcome in outcomes), *self._selection.passed_over),
            findings={each.verdict.id: each.findings for each in outcomes if each.findings},
            usage=budget.usage,
            models={t: caller.stand_ins.get(m.id, m.id) for t, m in self.models.items()},
            problems=(*self._selection.problems, *problems, *self._remarks(caller, budget)),
            aborted=scheduler.aborted,
        )

    def _remarks(self, caller: Caller, budget: Budget) -> Iterator[Problem]:
        remarks = [
            f"{model} did not fit in memory, so {stand_in} answered. --refresh tries it again."
            for model, stand_in in sorted(caller.stand_ins.items())
        ]
        if budget.unaccounted:
            remarks.append(
                "Calls that broke off reported no usage. They may have cost up to "
                f"{dollars(budget.unaccounted)} more, which was counted against the cap."
            )
        for remark in remarks:
            yield Problem(stage="engine", source=self._job.engine, message=remark, failure=False)
