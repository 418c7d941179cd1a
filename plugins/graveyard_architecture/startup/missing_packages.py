"""Own packages that were never committed, often because git ignores their folder."""

import posixpath
import re
from collections.abc import Iterator, Sequence

from graveyard.api import HealthFacts, Hit, Link, Project, Untracked, listing
from graveyard_architecture.folders import tracked_folders
from graveyard_architecture.links.reach import Reach
from graveyard_architecture.links.removals import find_removals
from graveyard_architecture.startup.readings import once_per_project

_MOST_RELATED = 10
# Names that people give to their own code, and that nobody installs.
_USUAL_NAMES = re.compile(
    r"src|app|api|backend|server|core|lib|utils?|helpers|common|shared|models|services|routes"
    r"|routers|controllers|handlers|views|modules|components|database|db|data|schemas|ui|gui"
)
# What each developer writes or generates, and is right to keep out of git.
_KEPT_OUT = re.compile(
    r"(?i)conf|setting|secret|cred|key|token|local|private|env|auth|passw|version|gen|proto|client"
    r"|build|dist|vendor|third|extern|paraglide|styled-system|prisma|graphql|gql|amplify|cache"
)
_GUIDE = re.compile(r"(?i)(?:^|/)(?:readme|install|setup|makefile|build)[^/]*\Z")
_MAKES = re.compile(r"(?i)generat|compil|\bout[-_]?(?:put|dir)|wasm|emcc| -o ")
_EXTENDS_PATH = re.compile(r"sys\.path\b|site\.addsitedir")


def missing_packages(project: Project) -> Iterator[Hit]:
    """One hit for each package. `missing-import` has the modules of packages that are there."""
    reach, untracked = Reach(project), Untracked(project)
    live = {file.path for file in reach.live_files("python", "javascript", "typescript", "tsx")}
    links = [
        link
        for link in project.graph.links
        if link.status in ("external", "unknown") and link.expected and link.kind == "static"
        if link.path in live and not link.path.endswith((".ipynb", ".html"))
    ]
    absent: dict[tuple[str, bool], list[Link]] = {}
    for link in links:
        is_own = link.status == "unknown" or _is_own_name(project, link)
        if is_own and (folder := _ignored_folder(project, untracked, link)):
            absent.setdefault((f"{folder}/", True), []).append(link)
        elif module := _ignored_module(project, untracked, link):
            absent.setdefault((module, True), []).append(link)
        elif is_own and link.status == "external" and _is_nowhere(project, untracked, link):
            absent.setdefault((link.package or "", False), []).append(link)
    for (name, is_ignored), importing in absent.items():
        importing.sort(key=lambda link: link.path not in reach)
        yield _hit(project, reach, name, importing, is_ignored=is_ignored)


def _is_own_name(project: Project, link: Link) -> bool:
    """A usual name for own code, or the project's own, that no manifest installs."""
    health = project.facts.health or HealthFacts()
    name = link.package or ""
    own = {_normalise(item.name or "") for item in health.manifests if item.ecosystem == "pypi"}
    if not link.path.endswith(".py") or not (_USUAL_NAMES.fullmatch(name) or name in own):
        return False
    is_compiled = name in own and any(m.ecosystem in ("cargo", "cmake") for m in health.manifests)
    return not (_is_declared(project, link) or _has_submodule(project) or is_compiled)


def _ignored_folder(project: Project, untracked: Untracked, link: Link) -> str | None:
    """The folder of the import's file, if git ignores all of it and it is not meant to."""
    for expected in link.expected:
        parts = expected.split("/")
        above = ("/".join(parts[:depth]) for depth in range(1, len(parts)))
        folder = next((each for each in above if each not in tracked_folders(project)), None)
        if not folder or folder.startswith(".") or folder in project.files:
            continue
        is_code = re.search(r"\.(?:py|[jt]sx?|vue|svelte)\Z", expected)
        name = posixpath.basename(folder)
        is_usual = _USUAL_NAMES.fullmatch(name) or name in ("logs", "log", "downloads", "parts")
        inner = expected.removeprefix(posixpath.dirname(folder))
        if (
            is_code
            and is_usual
            and not _KEPT_OUT.search(inner)
            and untracked.may_hold(folder + "/")
        ):
            return None if _may_be_built(project, folder) else folder
    return None


def _ignored_module(project: Project, untracked: Untracked, link: Link) -> str | None:
    """A Python file that git ignores, and that no sample, source or instruction stands in for."""
    path = link.expected[0]
    folder, name = posixpath.split(path)
    if not name.endswith(".py") or _KEPT_OUT.search(name) or not untracked.may_hold(path):
        return None
    if untracked.may_hold(posixpath.join(folder, "any.py")) or _is_declared(project, link):
        return None
    stem = name.removesuffix(".py")
    if any(stem in posixpath.basename(other) for other in project.files):
        return None
    guides = (other for other in project.files if _GUIDE.search(other))
    if any(name in (project.read(other) or "") for other in guides):
        return None
    return name if link.status == "external" else path  # Any folder on the path may have held it.


def _is_declared(project: Project, link: Link) -> bool:
    health = project.facts.health or HealthFacts()
    return any(_normalise(item.name) == link.package for item in health.dependencies)


def _may_be_built(project: Project, folder: str) -> bool:
    """A package's `lib`, beside its `src`, is what a compiler writes. So is a named output."""
    guides = (p for p in project.files if _GUIDE.search(p) or p.endswith(("package.json", ".sh")))
    lines = (line for path in guides for line in (project.read(path) or "").split("\n"))
    named = re.compile(rf"\b{re.escape('/'.join(folder.split('/')[-2:]))}(?![\w-]|/\w)")
    if "/" in folder and any(named.search(line) and _MAKES.search(line) for line in lines):
        return True
    home = posixpath.dirname(folder)
    if posixpath.join(home, "package.json") in project.files and folder.endswith("lib"):
        sources = posixpath.join(home, "src/")
        return any(path.startswith(sources) for path in project.files)
    return False


def _is_nowhere(project: Project, untracked: Untracked, link: Link) -> bool:
    if any(map(untracked.may_hold, link.expected)):
        return False
    if not find_removals(project).keys().isdisjoint(link.expected):
        return False  # `missing-import` names the commit.
    return not _extends_path(project)


@once_per_project
def _extends_path(project: Project) -> bool:
    texts = (project.read(f.path) or "" for f in project.own_files if f.path.endswith(".py"))
    return any(map(_EXTENDS_PATH.search, texts))


@once_per_project
def _has_submodule(project: Project) -> bool:
    return any(file.reason == "submodule" for file in project.files.values())


def _hit(
    project: Project, reach: Reach, name: str, links: Sequence[Link], *, is_ignored: bool
) -> Hit:
    first, *others = links
    modules = list(dict.fromkeys(link.module for link in links))
    if is_ignored:
        fate = f"{name} is not in the repository, because git ignores it"
        fix = f"Narrow the .gitignore rule that matches {name}, and commit it."
    else:
        fate = f"{name} is not in the repository"
        fix = f"Commit {name}, or correct the imports of it."
    importer = first.path if all(link.path == first.path for link in others) else "The code"
    return Hit(
        message=f"{importer} imports {listing(modules)}, but {fate}.",
        path=first.path,
        line=first.line,
        related=tuple(project.cite(link.path, link.line) for link in others[:_MOST_RELATED]),
        key=name,
        fix=fix,
        severity=reach.severity(first.path),
        details={
            "modules": list(modules),
            "isIgnored": is_ignored,
            "reachedFromEntryPoint": first.path in reach,
        },
    )


def _normalise(name: str) -> str:
    return re.sub(r"[-.]", "_", name).lower()
