"""What one look at a source file finds."""

from collections.abc import Callable
from functools import wraps
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from graveyard.api import Project


class Fault(NamedTuple):
    """Where a file stops making sense, and why."""

    line: int
    cause: str


class Use(NamedTuple):
    """One use of a name."""

    name: str
    line: int
    at_load: bool


class Reading(NamedTuple):
    """A fault that is sure, or else the uses of names that the file never binds."""

    fault: Fault | None = None
    unbound: tuple[Use, ...] = ()


def prepared_reading(project: Project, path: str) -> Reading | None:
    """What `read_early` found, if it read this file."""
    if (stored := project.prepared("architecture/syntax-error", path)) is None:
        return None
    fault, unbound = stored
    return Reading(Fault(*fault) if fault else None, tuple(Use(*each) for each in unbound))


Found = TypeVar("Found")


def once_per_file(read: Callable[[Project, str], Found]) -> Callable[[Project, str], Found]:
    """Several detectors ask about each file, and reading it is most of their cost."""
    projects: WeakKeyDictionary[Project, dict[str, Found]] = WeakKeyDictionary()

    @wraps(read)
    def remembered(project: Project, path: str) -> Found:
        known = projects.setdefault(project, {})
        if path not in known:
            known[path] = read(project, path)
        return known[path]

    return remembered


def once_per_project(read: Callable[[Project], Found]) -> Callable[[Project], Found]:
    """For a look at every file, which would otherwise be repeated for each suspect."""
    remembered = once_per_file(lambda project, _: read(project))
    return lambda project: remembered(project, "")
