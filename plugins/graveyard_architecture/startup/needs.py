"""The files that compose files, Dockerfiles and Python packages say they need."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from graveyard.api import Project, Table, parse_table

COMPOSE = re.compile(r"(?:^|/)(?:docker-)?compose(?:[.-][\w.-]+)?\.ya?ml\Z")
DOCKERFILE = re.compile(r"(?:^|/)(?:(?:Docker|Container)file(?:\.[\w-]+)?|[\w-]+\.[Dd]ockerfile)\Z")
WORKFLOW = re.compile(r"\A\.github/workflows/[^/]+\.ya?ml\Z")
INSTALLER = re.compile(
    r"(?i)(?:^|/)(?:install|setup|bootstrap|(?:quick[-_]?)?start|run|launch|deploy)"
    r"(?:[-_][\w-]+)?\.(?:sh|bat|cmd|ps1|command)\Z"
)
PACKAGING = re.compile(r"(?:^|/)(?:setup\.py|pyproject\.toml)\Z")

PLAIN_NAME = re.compile(r"[\w.@][\w.@/+-]*")
_COPY = re.compile(r"(?im)^(?<!\\\n)[ \t]*(?:COPY|ADD)[ \t]+((?:[^\n\\]|\\\n?)+)")
_MOUNTED_FILE = re.compile(r"\.(?:conf|cnf|ya?ml|sql|sh|py|js|toml|ini|xml)\Z|Caddyfile\Z")


class Need(NamedTuple):
    """One file or folder that another needs."""

    line: int
    name: str
    """As it is written."""
    folder: str | None = None
    """What it is relative to. None if that is not known, so that any folder will do."""


def of_compose(project: Project, path: str) -> Iterator[Need]:
    """Build contexts, Dockerfiles, and single files of settings that are mounted."""
    text, home = project.read(path) or "", posixpath.dirname(path)
    is_base = re.search(r"compose\.ya?ml\Z", path)  # Others take their paths from the base file.
    for service in _table(text, "yaml")["services"].fields.values():
        if service["profiles"]:
            continue  # It starts only when it is asked for.
        names = []
        if build := _build_of(service):
            names += [build[0], posixpath.join(*build)]
        mounts = (item.text or item["source"].text or "" for item in service["volumes"])
        sources = (mount.partition(":")[0] for mount in mounts if mount.startswith("."))
        # A file called `config` is usually for the reader to write.
        names += (s for s in sources if _MOUNTED_FILE.search(s) and "/config." not in s)
        names += (name for name in service["env_file"].strings if "example" in name)
        for name in filter(PLAIN_NAME.fullmatch, names):
            yield Need(_line_of(text, name), name, home if is_base else None)


def build_contexts(project: Project, path: str) -> Iterator[tuple[str, str]]:
    """Each Dockerfile that a compose file builds, with its context."""
    for service in _table(project.read(path) or "", "yaml")["services"].fields.values():
        if build := _build_of(service):
            context = posixpath.normpath(posixpath.join(posixpath.dirname(path), build[0]))
            yield posixpath.normpath(posixpath.join(context, build[1])), context


def of_dockerfile(text: str, context: str | None) -> Iterator[Need]:
    """What `COPY` and `ADD` take from the context."""
    for found in _COPY.finditer(text):
        if "--from" not in found[1] and "<<" not in found[1]:
            words = re.sub(r"""["\[\],\\]| #.*""", " ", found[1]).split()
            line = text.count("\n", 0, found.start()) + 1
            yield from (
                Need(line, name, context) for name in words[:-1] if PLAIN_NAME.fullmatch(name)
            )


def of_packaging(path: str, text: str) -> Iterator[Need]:
    """The files without which pip cannot build a package."""
    if path.endswith(".toml"):
        table = _table(text, "toml")
        about = table["project"] if table["build-system"] else Table()
        names = [about["readme"].text, about["readme"]["file"].text, about["license"]["file"].text]
    else:
        opens = r"""(?m)^(?:with |\w+ = )open\(["']([^"']+)["'](?!, *["'][wax])"""
        names = re.findall(opens, text)
    for name in filter(None, names):
        yield Need(_line_of(text, name), name, posixpath.dirname(path))


def _build_of(service: Table) -> tuple[str, str] | None:
    build = service["build"]
    context = build.text or build["context"].text or "."
    is_inherited = build["<<"] or service["<<"] or service["extends"]
    if (
        not build
        or context in ("null", "~")
        or is_inherited
        or build["dockerfile_inline"]
        or re.match(r"git@|github\.com", context)
    ):
        return None
    return context, build["dockerfile"].text or "Dockerfile"


def _table(text: str, syntax: str) -> Table:
    try:
        return parse_table(text, syntax)
    except ValueError:
        return Table()


def _line_of(text: str, name: str) -> int:
    spellings = (name, posixpath.dirname(name).strip("."), posixpath.basename(name), "build:")
    at = next((text.find(each) for each in spellings if each and each in text), 0)
    return text.count("\n", 0, at) + 1
