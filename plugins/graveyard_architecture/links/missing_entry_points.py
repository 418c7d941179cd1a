"""Manifests, scripts and containers that start files which are not there."""

import re
from collections.abc import Iterator, Sequence

from graveyard.api import HealthFacts, Hit, Project, Untracked, is_archive_or_exercise, listing
from graveyard_architecture.launches import Launch, find_launches
from graveyard_architecture.links.not_run import is_fixture_or_template
from graveyard_architecture.links.removals import Removal, find_removals
from graveyard_architecture.startup.readings import once_per_file

_BUILT = re.compile(
    r"(?:^|/)(?:dist\w*|build|out|target|node_modules|vendor|\.\w+)[/-]|bundle|\.min\."
)
_RELEASED = re.compile(r"(?:^|/)(?:dist|releases?)/(?:[^/]+/)?package\.json$")
_BUILDS = re.compile(r"tsc|babel|rollup|webpack|vite|esbuild|tsup|parcel|bundle|build|compile")
_MOST_RELATED = 10


def missing_entry_points(project: Project) -> Iterator[Hit]:
    """One hit for each manifest or container that starts absent files."""
    untracked = Untracked(project)
    manifests = (project.facts.health or HealthFacts()).manifests
    is_built = any(_BUILDS.search(each) for item in manifests for each in item.scripts.values())
    broken: dict[str, list[Launch]] = {}
    for launch in find_launches(project):
        is_absent = launch.target is None and not untracked.may_hold(launch.expected)
        if (
            is_absent
            and not is_fixture_or_template(launch.path)
            and not _is_excused(project, launch, is_built=is_built)
        ):
            if launch.is_command:
                yield _command_hit(launch)
            else:
                broken.setdefault(launch.path, []).append(launch)
    removals = find_removals(project) if broken else {}
    for launches in broken.values():
        launches.sort(key=lambda launch: not launch.is_start)
        yield _hit(project, launches, removals.get(launches[0].expected))


def _command_hit(launch: Launch) -> Hit:
    return Hit(
        message=f"The {launch.role} of {launch.path} is a shell command, "
        "where only module:function works.",
        path=launch.path,
        line=launch.line,
        key=launch.expected,
        fix="Name a function that runs the command, or remove the entry.",
        severity="medium",
        details={"files": [], "isStart": False},
    )


def _hit(project: Project, launches: Sequence[Launch], gone: Removal | None) -> Hit:
    first = launches[0]
    files = list(dict.fromkeys(launch.expected for launch in launches))
    fate = gone.story if gone else "is not in the repository"
    message = f"The {first.role} of {first.path} names {first.expected}, which {fate}"
    if files[1:]:
        message += f"; also missing: {listing(files[1:])}"
    places = [project.cite(item.path, item.line) for item in launches[1:_MOST_RELATED]]
    return Hit(
        message=f"{message}.",
        path=first.path,
        line=first.line,
        related=(gone.citation, *places) if gone else tuple(places),
        key="missing",
        fix=gone.fix if gone else None,
        severity="high" if first.is_start else "low",
        details={"files": list(files), "isStart": first.is_start},
    )


def _is_excused(project: Project, launch: Launch, *, is_built: bool) -> bool:
    """A build or a dependency may supply the file, or nothing reads the entry."""
    if is_archive_or_exercise(launch.path) or _RELEASED.search(launch.path):
        return True
    health = project.facts.health or HealthFacts()
    manifests, text = health.manifests, project.read(launch.path) or ""
    if launch.role == '"main" entry':
        # `npm init` writes it for everyone. Only importers and Electron read it.
        is_library = any(item.is_library for item in manifests if item.path == launch.path)
        if not is_library and '"electron"' not in text:
            return True
    if launch.role == '"bin" entry' and re.search(r'"(?:pre|post)?install"\s*:', text):
        return True
    if launch.expected.endswith(".py"):
        parts = launch.expected.removesuffix(".py").replace("_", "-").split("/")
        is_installed = any(item.name.lower() in parts for item in health.dependencies)
        if is_installed or _moves_packages(project, launch.path):
            return True
    if is_built and "manifest" in launch.path.rpartition("/")[2]:
        return True  # An extension's manifest names files as they lie after the build.
    is_compiled = is_built and launch.expected.endswith("js")
    is_output = is_compiled and not re.search(r"(?:^|/)(?:src|scripts|tests?)/", launch.expected)
    return is_output or bool(_BUILT.search(launch.expected))


@once_per_file
def _moves_packages(project: Project, path: str) -> bool:
    return bool(re.search("package[-_]dir|maturin", project.read(path) or ""))
