"""Model calls that fit the window, and that a later run replays in place of repeating."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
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
    estimate_tokens,
)
from graveyard_planner.context.selection import Ranges, Selection
from graveyard_planner.fitting import Block, fit
from graveyard_planner.jobs import Job
from graveyard_planner.queue import Queue
from graveyard_planner.reply_limits import read_bounded, unbounded
from graveyard_planner.settings import PlannerSettings

SavedT = TypeVar("SavedT", bound=BaseModel)

EXTRACTION_TOKENS = 3000
ATTEMPTS = 2
PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 2.0, 60.0
# Unless asked for, a larger window is not filled: a local model would take the timeout to read it.
LARGEST_WINDOW = 65_536
MOST_BESIDE_CODE = 0.5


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
    shown: Ranges = {}
    """The code that was in the prompt."""

    @classmethod
    def of(cls, done: Completion) -> "Answer":
        text = done.text.encode(errors="replace").decode()  # JSON cannot hold a lone surrogate.
        return cls(text=text, model=done.model, tokens=done.tokens, is_cut_off=done.is_cut_off)


class Journal:
    """One job's checkpoints."""

    def __init__(self, queue: Queue, job: Job, announce: Callable[[str, float], None]) -> None:
        self._queue, self._job = queue, job
        self._saved = queue.checkpoints(job.id)
        self.announce = announce

    def once(self, step: str, shape: type[SavedT], make: Callable[[], SavedT]) -> SavedT:
        """What `make` returned the first time that this job came to this step."""
        with suppress(KeyError, ValueError):  # A damaged checkpoint costs only its own step.
            return shape.model_validate_json(self._saved[step])
        self._saved[step] = make().model_dump_json()
        self._queue.checkpoint(self._job, step, self._saved[step])
        return shape.model_validate_json(self._saved[step])

    def forget(self, steps: list[str]) -> None:
        self._queue.forget(self._job, steps)


@dataclass(frozen=True)
class Question:
    step: str
    """Names the checkpoint, and is shown as progress."""
    instructions: str
    material: Sequence[Block]
    code: Callable[[int], Selection] | None = None
    """Given the tokens that the rest leaves."""


class LocalModel:
    """Asks each question at most twice, and gives None if it got nothing usable."""

    def __init__(
        self, host: Host, settings: PlannerSettings, client: ModelClient, journal: Journal
    ) -> None:
        self._settings, self._client, self._journal = settings, client, journal
        self._system = host.prompt("plan-system")
        self.info = client.check(client.default_model("deep"))
        self.window = min(self.info.context_window, settings.context_size or LARGEST_WINDOW)
        self.answers: dict[str, Answer] = {}
        self.cut_short: list[str] = []
        self.progress = 0.0
        self._outage: list[str] = []

    def write(self, question: Question, most_tokens: int | None = None) -> str | None:
        """Prose. What was cut off at the cap is still of use."""
        request = self._request(question, None, most_tokens)
        for answer in self._answers(question, request, request):
            if prose := answer.text.rpartition("</think>")[2].strip():
                self.cut_short += [question.step] * answer.is_cut_off
                return prose
        return None

    def extract(
        self, question: Question, shape: type[SavedT], most_tokens: int | None = None
    ) -> SavedT | None:
        """As long as the answer needs. A model that cannot end a list is then held to bounds."""
        requests = [
            self._request(question, each, most_tokens) for each in (unbounded(shape), shape)
        ]
        for answer in self._answers(question, *requests):
            # A server that does not enforce the schema may put the object inside prose.
            text = answer.text.rpartition("</think>")[2]
            text = text[text.find("{") : text.rfind("}") + 1]
            with suppress(ValueError):
                if f"{question.step} #2" not in self.answers:
                    return shape.model_validate_json(text)
                found, is_full = read_bounded(shape, text)
                self.cut_short += [question.step] * is_full
                return found
        return None

    def room(self, question: Question, shape: type[BaseModel] | None = None) -> int:
        """The tokens that a question leaves for code, or for more material."""
        room = self._room(self._request(question, shape))
        return room - estimate_tokens(fit(question.material, int(room * MOST_BESIDE_CODE)))

    def _request(
        self, question: Question, shape: type[BaseModel] | None, most_tokens: int | None = None
    ) -> ModelRequest:
        """Without its material."""
        if shape:
            cap = min(most_tokens or EXTRACTION_TOKENS, self.window // 4)
        else:
            usual = self._settings.max_output_tokens
            cap = min(usual, most_tokens or usual, self.window // 6)
        # A model cannot see its cap, and would be stopped before its last point.
        length = "" if shape else f"\nKeep to {cap // 2:,} words at most."
        return ModelRequest(
            model=self.info.id,
            system=self._system,
            prompt=question.instructions + length,
            max_output_tokens=cap,
            schema=shape,
        )

    def _room(self, bare: ModelRequest) -> int:
        room = self.window - bare.max_output_tokens - bare.input_tokens() - 50
        if room < 200:
            raise GraveyardError(
                f"A window of {self.window:,} tokens is too small to plan in. "
                "Load the model with 8,000 or more."
            )
        return room

    def _answers(self, question: Question, *requests: ModelRequest) -> Iterator[Answer]:
        """One for each request that did not fail. The next is sent only if it is asked for."""
        shrinkage = 1
        for attempt, bare in enumerate(requests, 1):
            key, room = f"{question.step} #{attempt}", self._room(bare) // shrinkage
            ask = partial(self._ask, question, bare, room, attempt)
            self.answers[key] = answer = self._journal.once(key, Answer, ask)
            self._outage = [*self._outage, key] if answer.failure == "transient" else []
            if answer.failure == "too-long":
                shrinkage = 3
            elif answer.failure is None:
                yield answer

    def _ask(self, question: Question, bare: ModelRequest, room: int, attempt: int) -> Answer:
        prompt, shown = compose(question, room)
        answer = self._call(question.step, attempt, replace(bare, prompt=prompt + bare.prompt))
        return answer if answer.failure else answer.model_copy(update={"shown": shown})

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


def compose(question: Question, room: int) -> tuple[str, Ranges]:
    """A prompt's material, and the code in it. The code gets all the room that the rest leaves."""
    if question.code is None:
        return fit(question.material, room), {}
    rest = fit(question.material, int(room * MOST_BESIDE_CODE))
    code = question.code(room - estimate_tokens(rest))
    return f"{code}{rest}", code.ranges
