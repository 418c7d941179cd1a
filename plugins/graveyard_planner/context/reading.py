"""Opening a task's repository."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from graveyard.api import Host, Project
from graveyard_planner.jobs import Task
from graveyard_planner.settings import PlannerSettings
from graveyard_planner.tasks import existing_folder


@contextmanager
def open_code(host: Host, settings: PlannerSettings, task: Task) -> Iterator[Project | None]:
    """The files on disk, unless the task names a commit. None if no code is to be read."""
    if task.repo is None or not settings.read_code:
        yield None
        return
    with host.open(Path(existing_folder(task.repo)), task.commit) as project:
        yield project
