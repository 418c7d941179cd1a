"""Compose files, Dockerfiles, workflows and installers that need what is not there."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import takewhile
from pathlib import PurePosixPath

from graveyard.api import Hit, Project, Severity, Untracked, listing
from graveyard_architecture.folders import tracked_folders
from graveyard_architecture.links.build_outputs import is_built
from graveyard_architecture.links.not_run import is_fixture_or_template, is_reference_only
from graveyard_architecture.links.removals import find_removals
from graveyard_architecture.startup import commands, needs
from graveyard_architecture.startup.needs import Need

_MOST_RELATED = 10
_MADE_LOCALLY = re.compile(
    r"(?i)(?:^|/)(?:dist\w*|_?build|out|output|target|bin|obj|publish|release|node_modules|vendor"
    r"|\.?venv|\.?env|tmp|\.next|\.output|\.git|_site|artifacts?|coverage)(?:[/-]|\Z)"
    r"|\.(?:[jw]ar|whl|zip|t?gz|exe|deb|so|pem|crt|key|db|sqlite3?|app)\Z"
    r"|(?:^|/)\.env(?!.*(?:example|sample|template))|secret|credential"
)
_MAY_NEED = re.compile(r"\.(?:ya?ml|toml|sh|bat|cmd|ps1|command)\Z|erfile|setup\.py")


class Tree:
    """Whether a needed file is there, or could be."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._untracked = Untracked(project)

    def lacks(self, path: str, need: Need) -> str | None:
        """Where the need should have been met, if it is not."""
        home = "" if needs.WORKFLOW.search(path) else posixpath.dirname(path)
        name = posixpath.normpath(need.name)
        place = posixpath.normpath(posixpath.join(need.folder or "", name))
        if place.startswith("..") or place == "." or _MADE_LOCALLY.search(name):
            return None
        known = self._tails if need.folder is None else self._places
        if place.lower() in known or "REDACTED" in place:
            return None
        # A workflow has only what is committed, so a lock file that git ignores is absent for it.
        if name == "package-lock.json" and needs.WORKFLOW.search(path):
            return None if "npm-shrinkwrap.json" in known else place
        tries = [place] if need.folder is not None else [place, posixpath.join(home, place)]
        if any(self._untracked.may_hold(each + end) for each in tries for end in ("", "/")):
            return None
        is_made = is_built(self._project, place, but_by=path, anywhere=need.folder is None)
        return None if is_made or self._has_sample(name) else place

    def _has_sample(self, name: str) -> bool:
        last = posixpath.basename(name)
        stem, suffix = posixpath.splitext(last.lower())
        marks = ("example", "sample", "template", "dist", "in")
        samples = (f"{stem}{each}" for m in marks for each in (f"{suffix}.{m}", f".{m}{suffix}"))
        return not self._tails.isdisjoint(samples)

    @cached_property
    def _places(self) -> set[str]:
        """Every file and folder. Letter case is let pass, as it is on macOS and Windows."""
        return {path.lower() for path in (*self._project.files, *tracked_folders(self._project))}

    @cached_property
    def _tails(self) -> set[str]:
        parts = (place.split("/") for place in self._places)
        return {"/".join(each[start:]) for each in parts for start in range(len(each))}


def missing_files(project: Project) -> Iterator[Hit]:
    """One hit for each file that needs absent ones."""
    paths = [
        path
        for path, file in project.files.items()
        if file.role not in ("vendored", "generated", "test", "binary")
        and _MAY_NEED.search(path.rpartition("/")[2])
        and not (is_reference_only(path) or is_fixture_or_template(path))
    ]
    contexts: dict[str, set[str]] = {}
    for path in filter(needs.COMPOSE.search, paths):
        for dockerfile, context in needs.build_contexts(project, path):
            contexts.setdefault(dockerfile, set()).add(context)
    tree = Tree(project)
    for path in paths:
        absent: dict[str, Need] = {}
        for need in _needs_of(project, path, contexts):
            place = tree.lacks(path, need)
            if place and absent.keys().isdisjoint(map(str, PurePosixPath(place).parents)):
                absent.setdefault(place, need)
        if absent:
            yield _hit(project, path, absent)


def _needs_of(project: Project, path: str, contexts: Mapping[str, set[str]]) -> Iterator[Need]:
    if needs.COMPOSE.search(path):
        yield from needs.of_compose(project, path)
    elif needs.DOCKERFILE.search(path):
        known = contexts.get(path, set())
        yield from needs.of_dockerfile(
            project.read(path) or "", min(known) if len(known) == 1 else None
        )
    elif needs.WORKFLOW.search(path):
        yield from commands.of_workflow(project.read(path) or "")
    elif needs.INSTALLER.search(path):
        yield from commands.of_script(project.read(path) or "")
    elif needs.PACKAGING.search(path):
        yield from needs.of_packaging(path, project.read(path) or "")


def _hit(project: Project, path: str, absent: Mapping[str, Need]) -> Hit:
    places = list(absent)
    first, *others = absent.values()
    gone = find_removals(project).get(places[0])
    if gone and not others:
        fate = gone.story
    else:
        fate = f"{'are' if others else 'is'} not in the repository"
    lines = [project.cite(path, need.line) for need in others[:_MOST_RELATED]]
    is_start = _is_way_in(path)
    severity: Severity = "high" if is_start else "medium"
    return Hit(
        message=f"{path} needs {listing(places)}, which {fate}.",
        path=path,
        line=first.line,
        related=(gone.citation, *lines) if gone else tuple(lines),
        key="missing",
        fix=gone.fix if gone and not others else _fix(project, path, places),
        severity=severity,
        details={"files": list(places), "reachedFromEntryPoint": is_start},
    )


def _fix(project: Project, path: str, places: Sequence[str]) -> str:
    meant = list(takewhile(bool, (_namesake(project, place) for place in places)))
    if len(meant) == len(places):
        what = "paths" if places[1:] else "path"
        return (
            f"Correct the {what} in {path} if it means {listing(meant)}, "
            f"or commit {listing(places)}."
        )
    return f"Commit {listing(places)}, or take {'them' if places[1:] else 'it'} out of {path}."


def _namesake(project: Project, place: str) -> str:
    """The one file whose path ends most like an absent one's, as after a folder is renamed."""
    tail, alike = "", list(project.files)
    for part in reversed(place.split("/")):
        tail = f"/{part}{tail}"
        alike = [each for each in alike if f"/{each}".endswith(tail)]
        if len(alike) == 1:
            return alike[0]
    return ""


def _is_way_in(path: str) -> bool:
    """The plain way to install or start the project, and not a variant, a chore or a workflow."""
    plain = (
        r"(?:[^/]+/)?(?:(?:docker-)?compose\.ya?ml|Dockerfile|setup\.py|pyproject\.toml)"
        r"|(?:install|setup|start|run)\.\w+"
    )
    return not path.startswith(".") and bool(re.fullmatch(plain, path))
