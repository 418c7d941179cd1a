"""Model calls that fit the window, and that a later run replays in place of repeating."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

import psutil
from pydantic import BaseModel

from graveyard.api import (
    Completion,
    GraveyardError,
    Host,
    ModelClient,
    ModelError,
    ModelFailure,
    ModelRequest,
    Tokens,
)
from graveyard_planner.fitting import Block, fit
from graveyard_planner.queue import Queue
from graveyard_planner.settings import PlannerSettings

T = TypeVar("T")
SavedT = TypeVar("SavedT", bound=BaseModel)

EXTRACTION_TOKENS = 800
ATTEMPTS = 2
PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 2.0, 60.0
# A larger window is not filled: reading it would take a local model most of the timeout.
MOST_MATERIAL_TOKENS = 16_000


class LowMemory(GraveyardError):
    """The job stops so that the machine stays usable."""


class Answer(BaseModel):
    """The checkpoint of one call."""

    text: str = ""
    model: str = ""
    tokens: Tokens = Tokens()
    is_cut_off: bool = False
    failure: ModelFailure | None = None
    error: str = ""

    @classmethod
    def of(cls, done: Completion) -> "Answer":
        text = done.text.encode(errors="replace").decode()  # JSON cannot hold a lone surrogate.
        return cls(text=text, model=done.model, tokens=done.tokens, is_cut_off=done.is_cut_off)


class Journal:
    """One job's checkpoints."""

    def __init__(self, queue: Queue, job_id: int, announce: Callable[[str, float], None]) -> None:
        self._queue, self._job_id = queue, job_id
        self._saved = queue.checkpoints(job_id)
        self.announce = announce

    def once(self, step: str, shape: type[SavedT], make: Callable[[], SavedT]) -> SavedT:
        """What `make` returned the first time that this job came to this step."""
        if step not in self._saved:
            self._saved[step] = make().model_dump_json()
            self._queue.checkpoint(self._job_id, step, self._saved[step])
        return shape.model_validate_json(self._saved[step])

    def forget(self, steps: list[str]) -> None:
        self._queue.forget(self._job_id, steps)


@dataclass(frozen=True)
class Question:
    step: str
    """Names the checkpoint, and is shown as progress."""
    instructions: str
    material: Sequence[Block]


class LocalModel:
    """Asks each question at most twice, and gives None if it got nothing usable."""

    def __init__(
        self, host: Host, settings: PlannerSettings, client: ModelClient, journal: Journal
    ) -> None:
        self._settings, self._client, self._journal = settings, client, journal
        self._system = host.prompt("plan-system")
        self.info = client.check(client.default_model("deep"))
        self.answers: dict[str, Answer] = {}
        self.progress = 0.0
        self._outage: list[str] = []

    def write(self, question: Question, most_tokens: int | None = None) -> str | None:
        """Prose. What was cut off at the cap is still of use."""
        cap = self._settings.max_output_tokens
        return self._ask(question, min(cap, most_tokens or cap), None, _prose)

    def extract(self, question: Question, shape: type[SavedT]) -> SavedT | None:
        def read(text: str) -> SavedT:
            # A server that does not enforce the schema may put the object inside prose.
            text = text.rpartition("</think>")[2]
            return shape.model_validate_json(text[text.find("{") : text.rfind("}") + 1])

        return self._ask(question, EXTRACTION_TOKENS, shape, read)

    def _ask(
        self, question: Question, cap: int, shape: type[BaseModel] | None, read: Callable[[str], T]
    ) -> T | None:
        bare = ModelRequest(
            model=self.info.id,
            system=self._system,
            prompt=question.instructions,
            max_output_tokens=min(cap, self.info.context_window // 4),
            schema=shape,
        )
        room = self.info.context_window - bare.max_output_tokens - bare.input_tokens()
        room = min(room - 50, MOST_MATERIAL_TOKENS)
        if room < 200:
            raise GraveyardError(
                f"A window of {self.info.context_window:,} tokens is too small to plan in. "
                "Load the model with 8,000 or more."
            )
        for attempt in range(1, ATTEMPTS + 1):
            request = replace(bare, prompt=fit(question.material, room) + bare.prompt)
            answer = self._answer(question.step, attempt, request)
            if answer.failure == "too-long":
                room //= 3
            elif answer.failure is None:
                with suppress(ValueError):
                    return read(answer.text)
        return None

    def _answer(self, step: str, attempt: int, request: ModelRequest) -> Answer:
        key = f"{step} #{attempt}"
        answer = self._journal.once(key, Answer, lambda: self._call(step, attempt, request))
        self.answers[key] = answer
        self._outage = [*self._outage, key] if answer.failure == "transient" else []
        return answer

    def _call(self, step: str, attempt: int, request: ModelRequest) -> Answer:
        self._journal.announce(step, self.progress)
        self._check_memory()
        try:
            return Answer.of(self._client.complete(request))
        except ModelError as error:
            is_outage = error.kind == "transient" and len(self._outage) >= ATTEMPTS
            if is_outage or error.kind in ("out-of-memory", "unreachable", "fatal"):
                # The fault was the server's, so those questions deserve another try.
                self._journal.forget(self._outage)
                raise
            if error.kind == "transient" and attempt < ATTEMPTS:
                wait = PAUSE_SECONDS if error.retry_after is None else error.retry_after
                time.sleep(min(wait, LONGEST_PAUSE_SECONDS))
            return Answer(failure=error.kind, error=str(error), tokens=error.tokens or Tokens())

    def _check_memory(self) -> None:
        used, threshold = psutil.virtual_memory().percent, self._settings.memory_threshold
        if used > threshold:
            raise LowMemory(
                f"{used:.0f}% of memory is in use, which is over the threshold of {threshold:g}%. "
                "Close some programs, or raise `memory_threshold` under [planner]."
            )


def _prose(text: str) -> str:
    if answer := text.rpartition("</think>")[2].strip():
        return answer
    raise ValueError("The reply is empty.")
