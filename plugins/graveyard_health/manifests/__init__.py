"""The project's manifests, lock files and dependencies."""

import posixpath
from collections.abc import Sequence
from typing import NamedTuple

from graveyard.api import HealthFacts, Project
from graveyard_health.manifests.formats import LOCK_FILES, Format, format_of
from graveyard_health.manifests.reading import Reading


class Packaging(NamedTuple):
    """The part of `HealthFacts` that manifests supply."""

    package_managers: tuple[str, ...]
    manifests: tuple[HealthFacts.Manifest, ...]
    dependencies: tuple[HealthFacts.Dependency, ...]
    lock_files: tuple[str, ...]


def read_packaging(project: Project, paths: Sequence[str]) -> Packaging:
    """Read the manifests among `paths`. A damaged one is noted, and listed as not whole."""
    locks = {path: lock for path in paths if (lock := LOCK_FILES.get(posixpath.basename(path)))}
    locked_ecosystems = {ecosystem for ecosystem, _ in locks.values()}
    managers = {manager for _, manager in locks.values()}
    manifests, dependencies = [], []
    for path in paths:
        kind = format_of(path)
        reading = _read(project, path, kind) if kind else None
        if kind is None or reading is None:
            continue
        if kind.manager and kind.ecosystem not in locked_ecosystems:
            managers.add(reading.manager or kind.manager)
        manifests.append(HealthFacts.Manifest(path=path, ecosystem=kind.ecosystem, **vars(reading)))
        dependencies += [
            HealthFacts.Dependency(name=name, ecosystem=kind.ecosystem, manifest=path, is_dev=dev)
            for name, dev in reading.dependencies.items()
        ]
    return Packaging(tuple(sorted(managers)), tuple(manifests), tuple(dependencies), tuple(locks))


def _read(project: Project, path: str, kind: Format) -> Reading | None:
    text = project.read(path)
    try:
        if text is None:
            raise ValueError("it is not readable text")
        return kind.read(text)
    except ValueError as error:
        project.note(path, f"This manifest could not be read ({error}), so it was not used.")
        return Reading(is_whole=False)
