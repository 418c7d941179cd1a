"""Running jobs in workers, and again without a step that crashes or hangs one."""

import threading
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any, Self, TypeAlias, TypeVar, cast

from graveyard.code.pool import Pool
from graveyard.code.workers import Announce, Handler, Helpers, WorkerLost, can_fork
from graveyard.model.errors import GraveyardError
from graveyard.pipeline.shared.guard import Guard, Step
from graveyard.pipeline.shared.toolkit import Setup, Toolkit
from graveyard.registry.plugins import Registry

T = TypeVar("T")
Job: TypeAlias = Callable[[Toolkit, Guard], T]
"""It is pickled: a module's function, or a `partial` of one with plain data."""

FEWEST_FILES_TO_SHARE = 300
"""With fewer, sending a project's history or outlines between workers costs more than it saves."""

# A plugin that hangs on this many repositories is not waited for again.
_STRIKES = 2
_MOST_LOST_WORKERS = 20


class Workers:
    """They stop on leaving its `with` block. With a count of 0, jobs run in this process."""

    def __init__(self, toolkit: Toolkit, count: int) -> None:
        self.toolkit = toolkit
        self.count = count
        self._pool = Pool(count, partial(_start, toolkit.setup)) if count else None
        self._overruns: Counter[Step] = Counter()
        self._in_process = threading.Lock()

    def __enter__(self) -> Self:
        toolkit = self.toolkit
        if self._pool and toolkit.setup.may_fork and can_fork():
            # Worked out once here, and not again in each worker.
            _ = toolkit.scanner, toolkit.setup.cache_folder and toolkit.digests.cache_key
            toolkit.cache.close()  # SQLite's locks do not survive a fork.
            self._pool.fork(partial(_handler, toolkit))
        return self

    def __exit__(self, *exception: object) -> None:
        if self._pool:
            self._pool.close()
        self.toolkit.cache.trim(self.toolkit.limits.cache_megabytes * 1_000_000)
        self.toolkit.cache.close()

    def run(self, job: Job[T], *, is_large: bool = False) -> T:
        """A job's result. Call it from any thread."""
        if self._pool is None:
            with self._in_process:
                return job(self.toolkit, Guard(self.toolkit))
        hung = [step for step, count in self._overruns.copy().items() if count >= _STRIKES]
        skips = dict.fromkeys(hung, "it hung on other repositories")
        died_in: set[Step | None] = set()
        for _ in range(_MOST_LOST_WORKERS):
            try:
                return cast("T", self._pool.run((job, skips), is_large=is_large))
            except WorkerLost as lost:
                step = Step.decode(lost.step)
                if step and lost.seconds:
                    skips[step] = f"it took over {lost.seconds:g} s"
                    self._overruns.update([] if step.path else [step])
                elif step not in died_in:
                    died_in.add(step)  # The first death may have come from outside.
                elif step:
                    skips[step] = "it crashed its worker"
                else:
                    break
        raise GraveyardError("the workers that read it kept crashing or hanging")


def offer(guard: Guard, job: Job[Any]) -> int:
    """Offer part of a job to the spare workers. Gives its number for `guard.helpers`."""
    return guard.helpers.offer((job, guard.skips))


def start_early(toolkit: Toolkit, guard: Guard, job: Job[T]) -> Callable[[], T]:
    """Gives a function that gets the job's result: from a spare worker, or else by doing it."""
    number = offer(guard, job) if guard.helpers.spare() else None

    def result() -> T:
        if number is None or guard.helpers.take_back([number]) is not None:
            return job(toolkit, guard)
        return cast("T", guard.helpers.result(number))

    return result


def _start(setup: Setup, announce: Announce) -> Handler:
    """What a spawned process does first."""
    toolkit = Toolkit(setup, Registry(setup.disabled_plugins))
    toolkit.rules  # noqa: B018 - a helper takes no work until it is ready
    return _handler(toolkit, announce)


def _handler(toolkit: Toolkit, announce: Announce) -> Handler:
    def handle(order: tuple[Job[Any], dict[Step, str]], helpers: Helpers) -> Any:
        job, skips = order
        return job(toolkit, Guard(toolkit, announce, skips, helpers))

    return handle
