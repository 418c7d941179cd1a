"""Gets one answer: from the store if it can, and otherwise under the cap, with one retry."""

import random
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from graveyard.api import Completion, ModelClient, ModelError, ModelRequest, Price, Tokens
from graveyard_llm.budget import Budget
from graveyard_llm.replies import ReplyStore
from graveyard_llm.roles import AnswerT, Question

ResultT = TypeVar("ResultT")
Tell = Callable[[str], None]

_WORTH_A_RETRY = ("transient", "bad-reply", "unreachable")


class Stopped(Exception):
    """The run is ending, so nothing more is sent."""


def retry_once(
    attempt: Callable[[], ResultT], longest_wait: float, sleep: Callable[[float], object]
) -> ResultT:
    """Wait as long as the server asks, within a bound, and try a second time."""
    try:
        return attempt()
    except ModelError as error:
        if error.kind not in _WORTH_A_RETRY:
            raise
        # Uneven, so that calls that failed together do not come back together.
        unasked = 0 if error.kind == "bad-reply" else random.uniform(1, 2)
        sleep(min(unasked if error.retry_after is None else error.retry_after, longest_wait))
    return attempt()


class Caller:
    """Shared by all the threads of a run."""

    def __init__(
        self,
        client: ModelClient,
        store: ReplyStore,
        budget: Budget,
        calls: int,
        longest_wait: float,
    ) -> None:
        self.stop = threading.Event()
        self.stand_ins: dict[str, str] = {}
        """For each model that ran out of memory, the one that answered instead."""
        self._client = client
        self._store = store
        self._budget = budget
        self._longest_wait = longest_wait
        self._slots = threading.Semaphore(calls)
        self._asking: dict[str, threading.Lock] = {}

    def ask(self, question: Question[AnswerT], tell: Tell) -> AnswerT:
        """`tell` explains a long wait. Raises `ModelError`, `OverBudget` or `Stopped`."""
        # Two copies of a project ask the same question. The second waits for the first's reply.
        with self._asking.setdefault(self._store.key(question.request), threading.Lock()):
            reply = self._store.get(question.request)
            answer = question.recall(reply)
            if reply is None or answer is None:
                reply, answer = self._ask_anew(question, tell)
                self._store.put(question.request, reply)
        if reply.model != question.request.model:
            self.stand_ins[question.request.model] = reply.model
        return answer

    def _ask_anew(self, question: Question[AnswerT], tell: Tell) -> tuple[Completion, AnswerT]:
        request = question.request

        def attempt() -> tuple[Completion, AnswerT]:
            nonlocal request
            reply = self._send(request, question.price, tell)
            if reply.is_cut_off:
                request = replace(request, max_output_tokens=question.most_output_tokens)
            return reply, question.read(reply)

        def sleep(seconds: float) -> None:
            tell(f"trying again in {seconds:.0f} s")
            self.stop.wait(seconds)

        return retry_once(attempt, self._longest_wait, sleep)

    def _send(self, request: ModelRequest, price: Price, tell: Tell) -> Completion:
        worst = price.of(request.most_tokens())
        with self._slots:
            self._budget.reserve(worst)
            tokens: Tokens | None = Tokens()
            try:
                if self.stop.is_set():
                    raise Stopped
                if not worst:  # A local model may take minutes.
                    tell(f"asking {request.model}")
                tokens = None
                reply = self._client.complete(request)
                tokens = reply.tokens
            except ModelError as error:
                tokens = error.tokens
                if error.kind in ("fatal", "out-of-memory"):
                    self.stop.set()  # Before the slot is free for another doomed call.
                raise
            finally:
                self._budget.settle(worst, tokens, price)
        return reply
