"""The pool, when a worker cannot start or its answer cannot be sent."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from graveyard.code import pool as pools
from graveyard.code.pool import Pool
from graveyard.code.workers import Worker


class Picky(Exception):
    def __init__(self, first, second):
        super().__init__(f"{first} and {second}")


def handle(job, helpers):
    if job == "raise":
        raise Picky("salt", "pepper")
    if job == "share":
        number = helpers.offer("part")
        for _ in range(1200):
            if helpers.finished([number]):
                return helpers.result(number)
            time.sleep(0.05)
    return job


def start(announce):
    return handle


@pytest.fixture
def pool():
    yield (made := Pool(2, start))
    made.close()


def test_an_exception_that_cannot_be_unpickled_keeps_its_words(pool):
    with pytest.raises(RuntimeError, match="Picky: salt and pepper"):
        pool.run("raise")


def test_any_fault_with_a_helper_reaches_the_job_that_waits_for_it(pool, monkeypatch):
    run = Worker.run

    def failing(worker, payload, parts=None):
        if b"part" in payload:
            raise MemoryError
        return run(worker, payload, parts)

    monkeypatch.setattr(Worker, "run", failing)
    with pytest.raises(MemoryError):
        pool.run("share")


def test_jobs_that_wait_hear_that_no_worker_can_start(monkeypatch):
    pool, is_busy, may_die = Pool(1, start), threading.Event(), threading.Event()

    class OnlyWorker:
        is_lost = True

        def __init__(self, make_handler):
            if is_busy.is_set():
                raise OSError("no more processes")

        def run(self, payload, parts):
            is_busy.set()
            may_die.wait(30)
            raise OSError("it died")

    monkeypatch.setattr(pools, "Worker", OnlyWorker)
    with ThreadPoolExecutor(3) as threads:
        jobs = [threads.submit(pool.run, "first")]
        is_busy.wait(30)
        jobs += [threads.submit(pool.run, "later") for _ in range(2)]
        time.sleep(0.1)
        may_die.set()
        try:
            errors = [str(job.exception(30)) for job in jobs]
        finally:
            pool.close()
    assert errors == ["it died", "no more processes", "no more processes"]
