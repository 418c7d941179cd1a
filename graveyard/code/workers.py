"""Worker processes that may crash or hang without taking the scan with them.

A worker announces each step in shared memory. When it dies, or stays on a step for too long, the
pool knows what to blame.
"""

import gc
import logging
import multiprocessing
import os
import signal
import struct
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any

Announce = Callable[[str, float], None]
"""Says which step is starting, and how many seconds it may take. 0 is no limit."""
Handler = Callable[[Any], Any]
MakeHandler = Callable[[Announce], Handler]

_HEADER = struct.Struct("QdI")
_BOARD_BYTES = 16_384
_POLL_SECONDS = 0.1
_SPAWN = multiprocessing.get_context("spawn")


@dataclass
class WorkerLost(Exception):
    """The worker is gone. `seconds` is the limit that it overran, or None if it died."""

    step: str
    seconds: float | None


class PoolClosed(Exception):
    """The scan is being interrupted."""


class Pool:
    """Up to `size` workers, each started when it is first needed. Call `run` from any thread."""

    def __init__(self, size: int, make_handler: MakeHandler) -> None:
        self._make_handler = make_handler
        self._slots = threading.Semaphore(size)
        self._lock = threading.Lock()
        self._idle: list[_Worker] = []
        self._all: list[_Worker] = []
        self._is_closed = False

    def run(self, job: object) -> Any:
        """The handler's result, or its exception."""
        with self._slots:
            with self._lock:
                if self._is_closed:
                    raise PoolClosed
                if not self._idle:
                    self._all.append(_Worker(self._make_handler))
                    self._idle.append(self._all[-1])
                worker = self._idle.pop()
            succeeded, value = worker.run(job)
            self._idle.append(worker)
        if not succeeded:
            raise value
        return value

    def close(self) -> None:
        """Stop every worker, busy or not."""
        with self._lock:
            self._is_closed = True
            for worker in self._all:
                worker.kill()


class _Worker:
    def __init__(self, make_handler: MakeHandler) -> None:
        self._board = _SPAWN.RawArray("B", _BOARD_BYTES)
        self._pipe, far_end = _SPAWN.Pipe()
        inherited = (logging.getLogger("graveyard").level, gc.get_threshold()[0])
        arguments = (far_end, self._board, make_handler, *inherited)
        self._process = _SPAWN.Process(target=_serve, args=arguments, daemon=True)
        # Without this a new interpreter imports from the current folder, which may be scanned.
        os.environ["PYTHONSAFEPATH"] = "1"
        _start_deaf_to_interrupts(self._process.start)
        far_end.close()

    def run(self, job: object) -> tuple[bool, Any]:
        try:
            self._pipe.send(job)
            current, since = None, time.monotonic()
            while not self._pipe.poll(_POLL_SECONDS):
                number, seconds, _ = _HEADER.unpack_from(self._board)
                if number != current:
                    current, since = number, time.monotonic()
                elif 0 < seconds < time.monotonic() - since:
                    raise self._lost(seconds)
            answer: tuple[bool, Any] = self._pipe.recv()
        except (EOFError, OSError):
            raise self._lost(None) from None
        return answer

    def _lost(self, seconds: float | None) -> WorkerLost:
        self.kill()
        length = _HEADER.unpack_from(self._board)[2]
        step = bytes(self._board)[_HEADER.size :][:length]
        return WorkerLost(step.decode(errors="replace"), seconds)

    def kill(self) -> None:
        self._process.kill()
        self._process.join()


def _start_deaf_to_interrupts(start: Callable[[], None]) -> None:
    """Ctrl-C reaches the whole process group, and a starting worker would print a traceback."""
    if sys.platform == "win32":
        start()
        return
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
            job = pipe.recv()
        except EOFError:
            return
        try:
            handler = handler or make(announce)
            pipe.send((True, handler(job)))
        except Exception as error:
            logging.getLogger(__name__).debug("A job failed:", exc_info=error)
            pipe.send((False, error))


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
