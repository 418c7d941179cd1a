"""What a repository still needs asked, and what that would cost."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from graveyard.api import Tokens, plural
from graveyard_llm.questions import Questions
from graveyard_llm.replies import ReplyStore
from graveyard_llm.roles import Question

# Findings that are yet to be written are prose, which has about this many bytes to a token.
_BYTES_OF_A_TOKEN = 4


@dataclass(frozen=True)
class PlannedCall:
    """Unless it `is_exact`, earlier replies will be added to its request."""

    question: Question[Any]
    is_exact: bool = True

    @cached_property
    def input_tokens(self) -> int:
        return self.question.request.input_tokens() + self._to_come

    @property
    def expected(self) -> float:
        role, request = self.question.role, self.question.request
        output = min(role.expected_output, request.max_output_tokens)
        return self.question.price.of(Tokens(self.input_tokens, output))

    @property
    def worst(self) -> float:
        known, output = self.question.request.most_tokens()
        return self.question.price.of(Tokens(known + self._to_come * _BYTES_OF_A_TOKEN, output))

    @cached_property
    def _to_come(self) -> int:
        share, request = self.question.share, self.question.request
        return 0 if self.is_exact else max(share - request.input_tokens(), 0)


@dataclass(frozen=True)
class Forecast:
    questions: Questions
    calls: Sequence[PlannedCall]

    @property
    def input_tokens(self) -> int:
        return sum(call.input_tokens for call in self.calls)

    @property
    def expected(self) -> float:
        return sum(call.expected for call in self.calls)

    @property
    def needed(self) -> float:
        """The room that it takes to finish: even the last call must reserve its worst case."""
        return self.expected + max((call.worst - call.expected for call in self.calls), default=0)


def forecast(questions: Questions, store: ReplyStore, skip_verify: bool) -> Forecast:
    """Follow the stored replies as far as they go."""
    calls, opinions = [], {}
    for question in questions.agent_questions:
        answer = question.recall(store.get(question.request))
        if answer is None:
            calls.append(PlannedCall(question))
        else:
            opinions[question.role.name] = answer
    fusion = questions.fusion_question(opinions)
    fused = None if calls else fusion.recall(store.get(fusion.request))
    if fused is None:
        calls.append(PlannedCall(fusion, is_exact=not calls))
    if not (skip_verify or (fused and fused.is_self_reported)):
        verify = questions.verify_question(opinions, fused)
        if calls or verify.recall(store.get(verify.request)) is None:
            calls.append(PlannedCall(verify, is_exact=not calls))
    return Forecast(questions, calls)


def dollars(amount: float) -> str:
    """Cents, or more digits for an amount that would otherwise read as nothing."""
    return f"${amount:,.4f}" if 0 < amount < 0.01 else f"${amount:,.2f}"


def estimate(forecasts: Sequence[Forecast], cap: float) -> str:
    """The line that comes before any spending."""
    calls = [call for each in forecasts for call in each.calls]
    stored = sum(not each.calls for each in forecasts)
    if not calls:
        return "No call is needed" + (": every reply is stored." if stored else ".")
    work = (
        f"{plural(len(calls), 'call')} for "
        f"{plural(len(forecasts) - stored, 'repository', 'repositories')}"
        + (f" ({stored:,} more stored)" if stored else "")
        + f", about {sum(each.input_tokens for each in forecasts):,} input tokens"
    )
    expected = sum(each.expected for each in forecasts)
    if not expected:
        return f"Estimate: {work}, free of charge."
    shortfall = " Those that do not fit keep their offline verdict." if expected > cap else ""
    return (
        f"Estimate: {work}, about {dollars(expected)}. "
        f"Ceiling: {dollars(cap)} (--max-cost).{shortfall}"
    )


def preview(forecasts: Sequence[Forecast], cap: float) -> str:
    """Every request in full, for a dry run."""
    blocks = []
    for each in forecasts:
        name = each.questions.subject.offline.repo
        cost = f"about {each.input_tokens:,} input tokens and {dollars(each.expected)}"
        blocks.append(f"===== {name}: {cost if each.calls else 'every reply is stored'} =====")
        blocks += [_show(name, call) for call in each.calls]
    return "\n\n".join([*blocks, estimate(forecasts, cap), "Nothing was sent."])


def _show(name: str, call: PlannedCall) -> str:
    request = call.question.request
    lines = [
        f"----- {name}: {call.question.role.name}, to {request.model or 'the only model'}, "
        f"for up to {request.max_output_tokens:,} output tokens -----",
        *([] if call.is_exact else ["(What the calls above answer will be added to this one.)"]),
        f"[system]\n{request.system.rstrip()}",
        f"[user]\n{request.prompt}",
        f"[schema]\n{request.schema_text}",
    ]
    return "\n".join(lines)
