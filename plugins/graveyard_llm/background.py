"""Threads that do not keep the program alive, as a pool's would after Ctrl-C."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, wait
from typing import Any, TypeVar

ResultT = TypeVar("ResultT")


def start(work: Callable[[], ResultT]) -> Future[ResultT]:
    future: Future[ResultT] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


def wait_until(futures: Iterable[Future[Any]], at_most: int = 0) -> None:
    """Wait until no more than so many are unfinished."""
    running = {future for future in futures if not future.done()}
    while len(running) > at_most:
        # On Windows, Ctrl-C cannot end a wait without a limit.
        running = wait(running, timeout=0.2, return_when="FIRST_COMPLETED").not_done
