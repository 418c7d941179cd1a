"""Worker processes that may crash or hang without taking the scan with them.

A worker announces each step in shared memory. When it dies, or stays on a step for too long, the
pool knows what to blame.
"""

import gc
import itertools
import logging
import multiprocessing
import os
import pickle
import signal
import struct
import sys
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, cast

Announce = Callable[[str, float], None]
"""Says which step is starting, and how many seconds it may take. 0 is no limit."""
Answer = tuple[bool, bytes]
"""Whether a job succeeded, and its result or exception. Only whoever wants it unpickles it."""

_DONE = "done"
_HEADER = struct.Struct("QdI")
_BOARD_BYTES = 16_384
_POLL_SECONDS = 0.1
_SPAWN = multiprocessing.get_context("spawn")


@dataclass
class WorkerLost(Exception):
    """The worker is gone. `seconds` is the limit that it overran, or None if it died."""

    step: str
    seconds: float | None


class Helpers:
    """The spare workers, as a job sees them. Without a pipe to the pool there are none."""

    def __init__(self, pipe: "Connection[Any, Any] | None" = None) -> None:
        self._pipe = pipe
        self._numbers = itertools.count()

    def spare(self) -> int:
        """How many there are now. With none, make no other call."""
        return cast("int", self._ask("spare")) if self._pipe else 0

    def offer(self, job: object) -> int:
        """Gives the number by which to ask for its result."""
        number = next(self._numbers)
        self._ask("offer", number, pickle.dumps(job))
        return number

    def take_back(self, among: Iterable[int], leave: int = 0) -> int | None:
        """The last of these offers that nobody has started on, if there are more than `leave`."""
        return cast("int | None", self._ask("take_back", list(among), leave))

    def finished(self, among: Iterable[int]) -> list[int]:
        """Those of these offers whose results are ready."""
        return cast("list[int]", self._ask("finished", list(among)))

    def claim(self, task: str) -> bool:
        """True only for the first to ask, of a job and the parts that it offered."""
        return cast("bool", self._ask("claim", task))

    def result(self, number: int) -> Any:
        """Wait for an offer that could not be taken back. Raises WorkerLost if its worker was."""
        return unpack(self._ask("result", number))

    def _ask(self, *call: object) -> Any:
        assert self._pipe
        self._pipe.send(call)
        return self._pipe.recv()


Handler = Callable[[Any, Helpers], Any]
MakeHandler = Callable[[Announce], Handler]


def failure(error: Exception) -> Answer:
    """An exception that would not survive the pipe goes as its text."""
    try:
        pickle.loads(pickled := pickle.dumps(error))
    except Exception:
        pickled = pickle.dumps(RuntimeError(f"{type(error).__name__}: {error}"))
    return False, pickled


def unpack(answer: Answer) -> Any:
    """The result, or else raise the exception."""
    succeeded, value = answer[0], pickle.loads(answer[1])
    if not succeeded:
        raise value
    return value


def can_fork() -> bool:
    """Only on Linux, and with no other thread: a lock that one holds would never be released."""
    try:
        return sys.platform == "linux" and len(list(Path("/proc/self/task").iterdir())) == 1
    except OSError:
        return False


class Worker:
    """One process, as the pool sees it. A forked one starts with all that this one has loaded."""

    def __init__(self, make_handler: MakeHandler, *, is_forked: bool = False) -> None:
        self.is_lost = False
        self._board = _SPAWN.RawArray("B", _BOARD_BYTES)
        self._pipe, far_end = _SPAWN.Pipe()
        inherited = (logging.getLogger("graveyard").level, gc.get_threshold()[0])
        arguments = (far_end, self._board, make_handler, *inherited)
        context: Any = multiprocessing.get_context("fork") if is_forked else _SPAWN
        self._process = context.Process(target=_serve, args=arguments, daemon=True)
        # Without this a new interpreter imports from the current folder, which may be scanned.
        os.environ["PYTHONSAFEPATH"] = "1"
        _start_deaf_to_interrupts(self._process.start, is_forked)
        far_end.close()

    def run(self, payload: bytes, parts: object = None) -> Answer:
        """Do a pickled job, or with none only start. `parts` answers its calls to `Helpers`."""
        try:
            self._pipe.send(payload)
            while (message := self._receive())[0] != _DONE:
                self._pipe.send(getattr(parts, message[0])(*message[1:]))
        except (EOFError, OSError):
            raise self._lost(None) from None
        return cast("Answer", message[1])

    def _receive(self) -> Any:
        current, since = None, time.monotonic()
        while not self._pipe.poll(_POLL_SECONDS):
            number, seconds, _ = _HEADER.unpack_from(self._board)
            if number != current:
                current, since = number, time.monotonic()
            elif 0 < seconds < time.monotonic() - since:
                raise self._lost(seconds)
        return self._pipe.recv()

    def _lost(self, seconds: float | None) -> WorkerLost:
        self.kill()
        length = _HEADER.unpack_from(self._board)[2]
        step = bytes(self._board)[_HEADER.size :][:length]
        return WorkerLost(step.decode(errors="replace"), seconds)

    def kill(self) -> None:
        self.is_lost = True
        self._process.kill()
        self._process.join()


def _start_deaf_to_interrupts(start: Callable[[], None], is_forked: bool) -> None:
    """Ctrl-C reaches the whole process group, and a starting worker would print a traceback."""
    if sys.platform == "win32":
        start()
        return
    if not is_forked:
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # It would unblock the signal again.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        start()
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(
    pipe: "Connection[Any, Any]", board: Any, make: MakeHandler, log_level: int, gc_threshold: int
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(gc_threshold)
    gc.freeze()  # Searching inherited objects for cycles would copy all their pages.
    os.dup2(2, 1)  # What a plugin prints must not end up among the results.
    if log_level:
        logging.basicConfig()
        logging.getLogger("graveyard").setLevel(log_level)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    number = 0

    def announce(step: str, seconds: float) -> None:
        nonlocal number
        number += 1
        text = step.encode(errors="replace")[: _BOARD_BYTES - _HEADER.size]
        struct.pack_into(
            f"{_HEADER.format}{len(text)}s", board, 0, number, seconds, len(text), text
        )

    handler = None
    while True:
        try:
            payload = pipe.recv()
        except EOFError:
            return
        try:
            handler = handler or make(announce)
            helpers = Helpers(pipe)
            answer = (True, pickle.dumps(payload and handler(pickle.loads(payload), helpers)))
        except Exception as error:
            logging.getLogger(__name__).debug("A job failed:", exc_info=error)
            answer = failure(error)
        pipe.send((_DONE, answer))


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
