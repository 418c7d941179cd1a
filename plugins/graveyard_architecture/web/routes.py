"""The HTTP routes that a project serves, in the usual Python and JavaScript frameworks."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from graveyard.api import FastPattern, Project
from graveyard_architecture.links.not_run import is_fixture_or_template, is_reference_only
from graveyard_architecture.startup.readings import once_per_file

SCRIPTS = (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts")
_LONGEST_HANDLER = 400
_METHODS = "get|post|put|patch|delete"
_SERVER_PACKAGES = frozenset(
    ("express", "fastify", "hono", "koa-router", "@koa/router", "flask", "fastapi", "quart")
)
_DECORATED = re.compile(
    rf"""[ \t]*@\w+\.(?P<method>{_METHODS}|route)\(\s*["'](?P<address>[^"']*)"""
)
_REGISTERED = re.compile(
    rf"[ \t]*(?:this\.)?(?:app|server|fastify|\w*[rR]oute[rs]?)\.(?P<method>{_METHODS})\("
    r"""\s*["'`](?P<address>/[^"'`]*)["'`]\s*,"""
)
_MAY_REGISTER = re.compile(rf"""\.(?:{_METHODS}|route)\(\s*["'`][/"']""")
_BY_FILE = re.compile(
    r"(?:^|/)app(?P<app>(?:/[^/]+)*)/route\.[jt]s\Z"
    r"|(?:^|/)routes(?P<kit>(?:/[^/]+)*)/\+server\.[jt]s\Z"
    r"|(?:(?:^|/)pages/|^)(?P<api>api(?:/[^/_][^/]*)+?)(?:/index)?\.m?[jt]s\Z"
)
_EXPORTED = re.compile(
    rf"export (?:async )?(?:function|const) (?P<method>{_METHODS.upper()})\b"
    r"|(?:export default|module\.exports =) (?:async )?(?:function ?\w*)?\(_?req"
)
_COMMENT = FastPattern(
    r"""(?m)(?s:(?:^[ \t]*|\{)/\*.*?(?:\*/|\Z)|"{3}.*?"{3})|^[ \t]*(?:#|//).*|[ \t](?:#|//) .*"""
)


class Route(NamedTuple):
    """One handler."""

    path: str
    line: int
    method: str
    address: str
    """As it is written, so without the prefix under which its router is mounted."""
    code: str
    """From its decorators or middleware to its end, without comments."""
    is_by_file: bool = False
    """The place of its file is its address, as with a host that runs functions."""

    @property
    def label(self) -> str:
        """`DELETE /members/{id}`."""
        return f"{self.method} {self.address or '/'}"


_FOUND: WeakKeyDictionary[Project, list[Route]] = WeakKeyDictionary()


def find_routes(project: Project) -> Sequence[Route]:
    """Every route of the product. Several detectors ask, so the answer is kept."""
    if project not in _FOUND:
        is_server = any(link.package in _SERVER_PACKAGES for link in project.graph.links)
        _FOUND[project] = [
            route
            for path in product_files(project, ".py", *SCRIPTS)
            for route in _of_file(project, path, is_server=is_server)
        ]
    return _FOUND[project]


def product_files(project: Project, *endings: str) -> Iterator[str]:
    """Own source that is neither an example, an archive nor a template."""
    for file in project.own_files:
        is_wanted = file.role == "source" and file.path.endswith(endings)
        if is_wanted and not (is_reference_only(file.path) or is_fixture_or_template(file.path)):
            yield file.path


@once_per_file
def code_of(project: Project, path: str) -> str:
    """A file without its comments, and with its lines kept."""
    return _COMMENT.sub(lambda note: "\n" * note[0].count("\n"), project.read(path) or "")


def _of_file(project: Project, path: str, *, is_server: bool) -> Iterator[Route]:
    place = _BY_FILE.search(path)
    pattern = _DECORATED if path.endswith(".py") else _REGISTERED
    if not place and not (is_server and _MAY_REGISTER.search(project.read(path) or "")):
        return
    lines = code_of(project, path).split("\n")
    for index, line in enumerate(lines):
        # The address may be on the next line.
        if "(" in line and (found := pattern.match("".join(lines[index : index + 2]))):
            start = index
            while start and lines[start - 1].lstrip().startswith("@"):
                start -= 1
            code = block(lines, start)
            yield Route(path, start + 1, _method(found["method"], code), found["address"], code)
        elif place and (found := _EXPORTED.match(line)):
            code = block(lines, index)
            address = re.sub(r"/\([^/]*\)", "", "/" + place[str(place.lastgroup)].lstrip("/"))
            yield Route(path, index + 1, _method(found["method"], code), address, code, True)


def _method(named: str | None, code: str) -> str:
    """Of a handler that takes several, the one that does most."""
    if named and named != "route":
        return named.upper()
    taken = " ".join(re.findall(r"\bmethods ?=.*|\.method ?[!=]=.*|\bcase .*", code))
    return next((each for each in ("DELETE", "PUT", "PATCH", "POST") if each in taken), "GET")


def block(lines: Sequence[str], start: int) -> str:
    """The statement or the decorated function that starts on a line, going by indentation."""
    depth = len(lines[start]) - len(lines[start].lstrip())
    end, is_heading = start + 1, lines[start].lstrip().startswith("@")
    for line in lines[end : start + _LONGEST_HANDLER]:
        text = line.lstrip()
        if text and len(line) - len(text) <= depth and text[0] not in ")]}{":
            if not is_heading:
                break
            is_heading = text[0] == "@"
        end += 1
    return "\n".join(lines[start:end])
