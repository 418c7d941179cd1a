"""The project's manifests, lock files and dependencies."""

import posixpath
import re

from graveyard.api import HealthFacts, Project
from graveyard_health.manifests.formats import LOCK_FILES, Format, format_of
from graveyard_health.manifests.reading import Reading
from graveyard_health.own_paths import own_paths

_PLATFORM = re.compile(r"(.*/|)(?:android|ios|linux|macos|windows)/")


def extract(project: Project) -> HealthFacts:
    """The part of the health facts that manifests supply. A damaged one is listed as not whole."""
    paths = [path for path in own_paths(project) if not _is_platform_shell(project, path)]
    locks = {path: lock for path in paths if (lock := LOCK_FILES.get(posixpath.basename(path)))}
    locked_ecosystems = {ecosystem for ecosystem, _ in locks.values()}
    managers = {manager for _, manager in locks.values()}
    manifests, dependencies = [], []
    for path in paths:
        kind = format_of(path)
        reading = _read(project, path, kind) if kind else None
        if kind is None or reading is None:
            continue
        if kind.ecosystem == "cargo":
            # Cargo tells a library by its files, and not by its manifest.
            source = path.removesuffix("Cargo.toml") + "src/"
            has_program = f"{source}main.rs" in project.files
            reading.is_library = f"{source}lib.rs" in project.files and not has_program
        if kind.manager and kind.ecosystem not in locked_ecosystems:
            managers.add(reading.manager or kind.manager)
        manifests.append(HealthFacts.Manifest(path=path, ecosystem=kind.ecosystem, **vars(reading)))
        dependencies += [
            HealthFacts.Dependency(name=name, ecosystem=kind.ecosystem, manifest=path, is_dev=dev)
            for name, dev in reading.dependencies.items()
        ]
    return HealthFacts(
        package_managers=tuple(sorted(managers)),
        manifests=tuple(manifests),
        dependencies=tuple(dependencies),
        lock_files=tuple(locks),
    )


def _is_platform_shell(project: Project, path: str) -> bool:
    """Flutter and React Native write a project for each platform, with its own manifests."""
    found = _PLATFORM.match(path)
    names = ("pubspec.yaml", "package.json")
    return found is not None and any(found[1] + name in project.files for name in names)


def _read(project: Project, path: str, kind: Format) -> Reading | None:
    text = project.read(path)
    try:
        if text is None:
            raise ValueError("it is not readable text")
        return kind.read(text)
    except ValueError as error:
        project.note(path, f"This manifest could not be read ({error}), so it was not used.")
        return Reading(is_whole=False)
