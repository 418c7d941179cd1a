"""After a kill, a retry repeats only the call that was in flight."""

import shutil
import subprocess
import threading

from pydantic import RootModel

from graveyard_planner.calls import Journal
from graveyard_planner.queue import Queue
from graveyard_planner.service import Planner
from graveyard_planner.terminal import WorkerDisplay
from graveyard_planner.worker import work
from tests.helpers import GRAVEYARD
from tests.plugins.planner.shop import answering, asked_for
from tests.providers.servers import Failure


def test_a_kill_at_each_checkpoint(desk, tmp_path):
    """A copy of the database, made while a call is in flight, is what a kill would leave."""
    database, model, images = Queue(desk.home).path, answering(Needs="not JSON"), []

    def answer_after_copying(call):
        images.append(shutil.copy(database, tmp_path / f"{len(images)}.db"))
        return model(call)

    desk.server.answer = answer_after_copying
    desk.add()
    desk.work()
    calls, plan = [call.body for call in desk.server.calls], desk("get", 1).stdout
    planner = Planner(desk.host)
    # Two calls show that a resumed job is on the same path. The next image goes on from there.
    desk.server.answer = lambda call: model(call) if len(desk.server.calls) < 2 else Failure(400)

    assert len(images) == 25
    for done, image in enumerate(images):
        shutil.copy(image, database)
        desk.server.calls.clear()
        assert planner.status(1).state == "interrupted"
        planner.retry(1)
        work(planner, WorkerDisplay(is_live=False))
        assert [call.body for call in desk.server.calls] == calls[done : done + 2]
        assert len(planner.queue.checkpoints(1)) == (done + 1 if done < 24 else 0)
    assert planner.get(1, "full").content == plan


def test_a_real_kill_while_the_code_changes(desk, repo):
    repo.commit("Start", {"refund.py": "def refund():\n    return 1\n"})
    desk.repo, in_flight, killed = repo.path, threading.Event(), threading.Event()

    def hang(call):
        in_flight.set()
        killed.wait()

    desk.server.answer = answering(Phases=hang)
    desk.add()
    with subprocess.Popen([GRAVEYARD, "plan", "run"], stderr=subprocess.DEVNULL) as worker:
        try:
            assert in_flight.wait(200)
            assert desk.status()["state"] == "running"
        finally:
            worker.kill()
            killed.set()
    assert (desk.status()["state"], desk.status()["worker_running"]) == ("interrupted", False)

    repo.write({"refund.py": None, "refunds_again.py": "def refund():\n    return 2\n"})
    desk.server.answer, before = answering(), len(desk.server.calls)
    desk("retry", 1)
    desk.work()

    assert asked_for(desk.server.calls[before]) == "Phases"
    assert desk.status()["state"] == "complete"


def test_a_damaged_checkpoint_is_made_again(desk):
    desk.add()
    queue = Queue(desk.home)
    with queue.working() as worker:
        job = queue.claim(worker)
        queue.checkpoint(job, "count", "{bad")
        journal = Journal(queue, job, print)
        assert journal.once("count", RootModel[int], lambda: RootModel[int](7)).root == 7
        assert queue.checkpoints(job.id) == {"count": "7"}
