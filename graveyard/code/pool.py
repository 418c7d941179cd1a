"""Deciding which worker does what.

A job has a worker to itself. It may offer parts of its work, which go to the workers that no other
job wants.
"""

import pickle
import threading
from collections import deque
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, NamedTuple

from graveyard.code.workers import Answer, MakeHandler, Worker, failure, unpack


class _Offer(NamedTuple):
    payload: bytes
    future: Future[Answer]
    parts: "_Parts"


class PoolClosed(Exception):
    """The scan is being interrupted."""


class Pool:
    """Up to `size` workers, each started when it is first needed. Call `run` from any thread."""

    def __init__(self, size: int, make_handler: MakeHandler) -> None:
        self._size = size
        self._make_handler = make_handler
        self._changed = threading.Condition()
        self._idle: list[Worker] = []
        self._all: list[Worker] = []
        self._offers: deque[_Offer] = deque()
        self._busy = 0
        self._running_jobs = 0
        self._waiting_jobs = 0
        self._is_closed = False

    def fork(self, make_handler: MakeHandler) -> None:
        """Start all workers now, if `can_fork`. Those that replace them are spawned."""
        with suppress(OSError):
            while len(self._all) < self._size:
                self._all.append(Worker(make_handler, is_forked=True))
        self._idle = self._all.copy()

    def run(self, job: object, *, is_large: bool = False) -> Any:
        """The handler's result, or its exception. For a large job, a helper starts beside it."""
        payload, parts = pickle.dumps(job), _Parts(self)
        with self._changed:
            self._waiting_jobs += 1
            self._changed.wait_for(lambda: self._busy < self._size or self._is_closed)
            self._waiting_jobs -= 1
            worker = self._take()
            self._running_jobs += 1
            if is_large and self.spare() and not self._idle:
                self._start_helper()
        try:
            answer = worker.run(payload, parts)
        finally:
            parts.withdraw()
            with self._changed:
                self._running_jobs -= 1
                self._give_back(worker)
        return unpack(answer)

    def spare(self) -> int:
        """How many workers no job wants."""
        return max(0, self._size - self._running_jobs - self._waiting_jobs)

    def offer(self, offer: _Offer) -> None:
        """Part of a job, for a spare worker. Cancel its future to take it back."""
        with self._changed:
            self._offers.append(offer)
            self._find_helper()

    def close(self) -> None:
        """Stop every worker, busy or not."""
        with self._changed:
            self._is_closed = True
            self._changed.notify_all()
            for worker in self._all:
                worker.kill()

    def _take(self) -> Worker:
        if self._is_closed:
            raise PoolClosed
        if not self._idle:
            self._all.append(Worker(self._make_handler))
            self._idle.append(self._all[-1])
        self._busy += 1
        return self._idle.pop()

    def _give_back(self, worker: Worker) -> None:
        self._busy -= 1
        if worker.is_lost:
            self._all.remove(worker)  # It holds open files.
        else:
            self._idle.append(worker)
        self._changed.notify_all()  # The first to wake may fail to start a worker.
        self._find_helper()

    def _find_helper(self) -> None:
        self._offers = deque(each for each in self._offers if not each.future.cancelled())
        if self._offers:
            self._start_helper()

    def _start_helper(self) -> None:
        if self._busy < self._size and not (self._waiting_jobs or self._is_closed):
            with suppress(OSError):  # With no helper, each job does its own parts.
                threading.Thread(target=self._help, args=[self._take()], daemon=True).start()

    def _help(self, worker: Worker) -> None:
        offer = None
        try:
            # It takes nothing until it has started, so that no job waits for that.
            worker.run(b"")
            while offer := self._next_offer():
                offer.future.set_result(worker.run(offer.payload, offer.parts))
        except Exception as error:  # Whatever it is, a job may be waiting for this part.
            worker.kill()
            if offer:
                offer.future.set_result(failure(error))
            else:
                self._withdraw_all()
        finally:
            with self._changed:
                self._give_back(worker)

    def _next_offer(self) -> _Offer | None:
        with self._changed:
            while self._offers and not self._waiting_jobs:
                offer = self._offers.popleft()
                if offer.future.set_running_or_notify_cancel():
                    return offer
        return None

    def _withdraw_all(self) -> None:
        """A worker that cannot start is not tried over and over. Each job does its own parts."""
        with self._changed:
            self._offers.clear()


class _Parts:
    """What one job has offered, and what of it is claimed. Answers the calls to `Helpers`."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._futures: dict[int, Future[Answer]] = {}
        self._claims: dict[str, object] = {}
        self._is_withdrawn = False

    def spare(self) -> int:
        return self._pool.spare()

    def offer(self, number: int, payload: bytes) -> None:
        self._futures[number] = Future()
        self._pool.offer(_Offer(payload, self._futures[number], self))

    def take_back(self, among: list[int], leave: int) -> int | None:
        waiting = [n for n in among if not (self._futures[n].running() or self._futures[n].done())]
        return next((n for n in reversed(waiting[leave:]) if self._futures[n].cancel()), None)

    def finished(self, among: list[int]) -> list[int]:
        return [number for number in among if self._futures[number].done()]

    def claim(self, task: str) -> bool:
        mine = object()
        return not self._is_withdrawn and self._claims.setdefault(task, mine) is mine

    def result(self, number: int) -> Answer:
        return self._futures.pop(number).result()

    def withdraw(self) -> None:
        """The job has ended or is lost, so a part that is still running gets no more work."""
        self._is_withdrawn = True
        for future in self._futures.values():
            future.cancel()
