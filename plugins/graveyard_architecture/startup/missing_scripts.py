"""Makefiles, workflows, containers and scripts that run an npm script which nothing defines."""

import re
from collections.abc import Iterator

from graveyard.api import HealthFacts, Hit, Project, listing
from graveyard_architecture.links.not_run import is_fixture_or_template, is_reference_only
from graveyard_architecture.startup import needs

_RUNS = re.compile(
    r'\bp?npm[ ",]+(?:run[ ",]+(?P<named>[a-z][\w:-]*\w)|(?P<builtin>test|start))(?![\w:.*$/-])'
)
_CALLER = re.compile(r"(?:^|/)(?:Makefile|Procfile|package\.json|netlify\.toml|vercel\.json)\Z")
_ELSEWHERE = re.compile(r"git clone|repository:|workflow_call|npm (?:create|init)|create-\w+-app")
_NO_NEED = re.compile(r"^\s*#|echo|\|\||if-present|name:|description|printf|## ")


def missing_scripts(project: Project) -> Iterator[Hit]:
    """One hit for each file. The working folder is seldom known, so any package.json will do."""
    health = project.facts.health or HealthFacts()
    manifests = [each for each in health.manifests if each.path.endswith("package.json")]
    present = [path for path in project.files if path.endswith("package.json")]
    if not manifests or len(manifests) < len(present) or ".gitmodules" in project.files:
        return
    defined = {
        name
        for manifest in manifests
        for name, command in manifest.scripts.items()
        if "no test specified" not in command
    }
    defined |= {item.name for item in health.dependencies}
    if any(path.endswith("server.js") for path in project.files):
        defined.add("start")
    for path in project.files if all(each.is_whole for each in manifests) else ():
        is_caller = (
            _CALLER.search(path) or needs.WORKFLOW.search(path) or needs.DOCKERFILE.search(path)
        )
        if is_caller and not (is_reference_only(path) or is_fixture_or_template(path)):
            absent = {name: line for line, name in _run_by(project, path) if name not in defined}
            if absent:
                yield _hit(path, absent)


def _run_by(project: Project, path: str) -> Iterator[tuple[int, str]]:
    text = project.read(path) or ""
    for number, line in enumerate([] if _ELSEWHERE.search(text) else text.split("\n"), 1):
        for found in () if _NO_NEED.search(line) else _RUNS.finditer(line):
            yield number, found["named"] or found["builtin"]


def _hit(path: str, absent: dict[str, int]) -> Hit:
    names = listing([f'"{name}"' for name in absent])
    scripts = f"script{'s' if len(absent) > 1 else ''} {names}"
    return Hit(
        message=f"{path} runs the {scripts}, which no package.json provides, so it stops there.",
        path=path,
        line=next(iter(absent.values())),
        key="missing",
        fix=f"Add the {scripts} to package.json, or correct {path}.",
        details={"scripts": list(absent)},
    )
