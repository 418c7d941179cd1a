"""Calling code that may raise, crash or hang, and turning that into a problem."""

import json
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from typing import Generic, NamedTuple, TypeVar

from graveyard.code.workers import Announce, Helpers
from graveyard.model.base import Problem
from graveyard.model.component import Component
from graveyard.model.errors import AbortRun, GraveyardError
from graveyard.pipeline.shared.toolkit import Toolkit
from graveyard.registry.plugins import describe_error

T = TypeVar("T")
DAMAGE = "damage"
"""The stage of a problem that leaves a repository without a verdict."""


class Step(NamedTuple):
    """One piece of work that can fail alone."""

    stage: str
    source: str
    path: str | None = None

    def encode(self) -> str:
        return json.dumps(self)

    @classmethod
    def decode(cls, text: str) -> "Step | None":
        return cls(*json.loads(text)) if text else None


class Outcome(NamedTuple, Generic[T]):
    """A result with what went wrong on the way, so that it can be got in another process."""

    value: T
    problems: list[Problem]
    failures: int


class Guard:
    """Collects the problems of one repository. `skips` names steps that sank an earlier worker."""

    def __init__(
        self,
        toolkit: Toolkit,
        announce: Announce = lambda step, seconds: None,
        skips: Mapping[Step, str] | None = None,
        helpers: Helpers | None = None,
    ) -> None:
        self.helpers = helpers or Helpers()
        self.problems: list[Problem] = []
        self.failures = 0
        self._toolkit = toolkit
        self._announce = announce
        self.skips = skips or {}

    def attempt(
        self, step: Step, action: Callable[[], T], component: Component | None = None
    ) -> T | None:
        """The action's result, or None and a problem."""
        cause = self.skips.get(step)
        if cause is None:
            limits = self._toolkit.limits
            self._announce(
                step.encode(), limits.file_seconds if step.path else limits.plugin_seconds
            )
            try:
                return action()
            except AbortRun:
                raise
            except GraveyardError as error:
                cause = str(error).rstrip(".")
            except (Exception, SystemExit) as error:
                cause = describe_error(error)
            finally:
                self._announce("", 0)
        self.fail(step, cause, component)
        return None

    def apart(self, action: Callable[[], T]) -> Outcome[T]:
        """Keep an action's problems out of the list until they are adopted."""
        known, failures = len(self.problems), self.failures
        value = action()
        outcome = Outcome(value, self.problems[known:], self.failures - failures)
        del self.problems[known:]
        self.failures = failures
        return outcome

    def adopt(self, outcome: Outcome[T], at: int | None = None) -> T:
        """The value. Its problems join the list, at the end unless told otherwise."""
        at = len(self.problems) if at is None else at
        self.problems[at:at] = outcome.problems
        self.failures += outcome.failures
        return outcome.value

    def fail(self, step: Step, cause: str, component: Component | None = None) -> None:
        """Record that a step gave no result."""
        self.failures += 1
        if component:
            plugin = self._toolkit.registry.owner(component)
            message = (
                f"The {component.kind} {component.name} of {plugin} failed ({cause}), so its "
                f"results are missing. {plugin.way_out}"
            )
        elif step.stage == "parse":
            self.note(step, f"Not parsed, and counted by lines alone ({cause}).")
            return
        else:
            message = f"The {step.source} failed ({cause}), so its results are missing."
        self.note(step, message, failure=True)

    def note(self, step: Step, message: str, *, failure: bool = False) -> None:
        """Record something that was not read."""
        problem = Problem(
            stage=step.stage,
            source=step.source,
            path=step.path,
            message=self._toolkit.mask(message),
            failure=failure,
        )
        self.problems.append(problem)


class Overran(GraveyardError):
    """A call in this process did not return in time."""


def within(seconds: float, action: Callable[[], T]) -> T:
    """Wait only so long. A thread cannot be killed, so one that hangs is left behind."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(action())
        except BaseException as error:
            outcome.set_exception(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    thread.join(seconds)
    if thread.is_alive():
        raise Overran(f"it took over {seconds:g} s")
    return outcome.result()
