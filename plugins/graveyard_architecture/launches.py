"""The files that manifests, scripts and containers start, and whether they are there."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from graveyard.api import HealthFacts, Project
from graveyard_architecture.startup.readings import once_per_file

_FILE = r"([\w.][\w./-]*\.(?:py|[cm]?[jt]sx?|sh|rb|php|go|lua))(?![\w./*-])"
_RUNS_FILE = re.compile(
    r"(?<![\w./-])(?:node|nodemon|ts-node(?:-dev)?|babel-node|tsx(?: watch)?|electron|pm2 start"
    r"|(?:bun|deno|go|streamlit|uv) run|bun|python[\d.]*|bash|sh|ruby|php|lua)"
    rf"(?: +--?[\w=./-]+)* +{_FILE}"
)
_SERVES_MODULE = re.compile(
    r"\b(?:gunicorn|uvicorn|hypercorn|daphne)\b.*? ([a-z_][\w.]*:[a-z_]\w*)"
)
_MOVES = re.compile(r"\b(?:cd|pushd|docker|ssh)\b|--(?:prefix|cwd|chdir|app-dir|workspace|filter)")
_OUTPUT_FOLDER = re.compile(r"(?<![^/])(?:dist|build|out|lib)/(?:src/|cjs/|esm/)?")
_LONGEST_COMMAND = 2000
_STRING = re.compile(r'"[^"]*"')
_BEFORE_KEY = re.compile(r',(?= *"[^"]*" *:)')
_START_LINE = re.compile(r"^(?:CMD|ENTRYPOINT|web:|worker:|bot:) *(.*)", re.MULTILINE)
_START_FILE = re.compile(r"(?:^|/)(?:Procfile|Dockerfile[\w.-]*)$")


class Launch(NamedTuple):
    """One mention of a file as something to run."""

    path: str
    line: int | None
    role: str
    """Such as `"start" script`."""
    expected: str
    """The file, as a path in the project."""
    target: str | None
    """The tracked file that it stands for, or is compiled from."""
    is_start: bool
    """It is a way into the product, and not a chore."""
    is_command: bool = False
    """A shell command stands where `module:function` belongs."""


class _Mention(NamedTuple):
    path: str
    role: str
    name: str
    anywhere: bool = False
    """The working folder is unknown, so a file of that name in any will do."""
    is_start: bool = True


def find_launches(project: Project) -> list[Launch]:
    """Every launch in the project's own manifests, Dockerfiles and Procfiles."""
    health = project.facts.health or HealthFacts()
    mentions = [item for manifest in health.manifests for item in _of_manifest(manifest)]
    for path in filter(_START_FILE.search, health.deploy_files):
        for found in _START_LINE.finditer(project.read(path) or ""):
            names = files_run_by(re.sub(r"""[\s"',\[\]]+""", " ", found[1]))
            mentions += (_Mention(path, "start command", name, anywhere=True) for name in names)
    by_name = defaultdict(list)
    for path in project.files if mentions else ():
        by_name[_module_name(path)].append(path)
    return [_launch(project, mention, by_name) for mention in mentions]


def _of_manifest(manifest: HealthFacts.Manifest) -> Iterator[_Mention]:
    for name, key in manifest.entries.items():
        if "*" not in name and not name.endswith((".json", ".css", ".d.ts", "/")):
            yield _Mention(manifest.path, f'"{key}" entry', name)
    for script, command in manifest.scripts.items():
        is_start = script.partition(":")[0] in ("start", "dev", "serve", "run")
        for name in files_run_by(command):
            moves = bool(_MOVES.search(command))
            yield _Mention(manifest.path, f'"{script}" script', name, moves, is_start)


def _module_name(path: str) -> str:
    """The name of a file, or that of the module which a package's `__init__.py` stands for."""
    package, is_package, _ = path.partition("/__init__.py")
    return posixpath.basename(f"{package}.py" if is_package else path)


def files_run_by(command: str) -> list[str]:
    """The files, and the `module:name` of servers, that a command starts."""
    command = re.sub(r"\b(?:echo|printf) .*", "", command[:_LONGEST_COMMAND])
    return [*_RUNS_FILE.findall(command), *_SERVES_MODULE.findall(command)]


def _launch(project: Project, mention: _Mention, by_name: Mapping[str, list[str]]) -> Launch:
    path, role, name, anywhere, is_start = mention
    module, is_module, _ = name.partition(":")
    module = module.strip()
    file = f"{module.replace('.', '/')}.py" if is_module else name.partition("?")[0].lstrip("/")
    expected = posixpath.normpath(posixpath.join(posixpath.dirname(path), file))
    stem = re.sub(r"\.[cm]?js$", "", expected)
    stems = (_OUTPUT_FOLDER.sub("src/", stem, count=1), stem)
    endings = (".js", ".ts", ".tsx", "/index.js", "/index.ts")
    tries = (expected, *(stem + ending for stem in stems for ending in endings))
    target = next((item for item in tries if item in project.files), None)
    if target is None and (anywhere or is_module):
        tail = "/" + posixpath.normpath(file)
        tails = (tail, tail.removesuffix(".py") + "/__init__.py")
        namesakes = by_name.get(_module_name(tail), ())
        target = next((item for item in namesakes if f"/{item}".endswith(tails)), None)
    line, is_command = _line_of(project, path, role, name), bool(is_module) and " " in module
    return Launch(path, line, role, expected, target, is_start, is_command)


def _line_of(project: Project, path: str, role: str, name: str) -> int | None:
    """The first line with both the name and the role's key, or else the last with the name."""
    pieces, by_string = _pieces(project, path)
    key, name = role.rpartition(" ")[0], name.rstrip(":")
    likely = by_string.get(key, ()) if _STRING.fullmatch(key) else range(len(pieces))
    for line, text in map(pieces.__getitem__, likely):
        if key in text and name in text:
            return line
    text = project.read(path) or ""
    return text.count("\n", 0, last) + 1 if (last := text.rfind(name)) >= 0 else None


@once_per_file
def _pieces(project: Project, path: str) -> tuple[list[tuple[int, str]], dict[str, list[int]]]:
    """A file's numbered lines, and which hold each stretch between two quotation marks.

    A long line is cut before each key, so that a look-up does not read a whole minified file.
    """
    pieces: list[tuple[int, str]] = []
    by_string = defaultdict(list)
    for number, line in enumerate((project.read(path) or "").split("\n"), 1):
        for text in _BEFORE_KEY.split(line) if len(line) > _LONGEST_COMMAND else (line,):
            for string in text.split('"')[1:-1]:
                by_string[f'"{string}"'].append(len(pieces))
            pieces.append((number, text))
    return pieces, by_string
