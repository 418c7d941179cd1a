"""Projects that the current release of their platform refuses. Merely old ones are left alone."""

import ast
import re
import warnings
from collections.abc import Iterator
from typing import NamedTuple

from graveyard.api import FastPattern, Hit, Project, TreeFile
from graveyard_architecture.links.not_run import is_fixture_or_template, is_reference_only
from graveyard_architecture.links.reach import Reach


class _Dead(NamedTuple):
    files: tuple[str, ...]
    """How the names of the files that ask for it end."""
    asked: str
    """Its first group fills the gap in `fault`."""
    fault: str
    fix: str
    where: str = ""
    unless: str = ""


_RUBY_FIX = "Move to a supported Ruby, and upgrade the gems with it."
_RUBY_FAULT = "Ruby {}, which no longer builds on a current system without patches"
_TABLE = (
    _Dead(
        ("package.json",),
        r'"react-scripts": *"[~^]?([234])\.',
        "react-scripts {}, which stops with an OpenSSL error on Node 17 and later",
        "Move to Vite, or upgrade react-scripts to 5.",
        where=r'"react-scripts (?:start|build)',
        unless="openssl-legacy-provider",
    ),
    _Dead(
        ("package.json",),
        r'"node-sass": *"[~^]?([1-7])\.',
        "node-sass {}, which does not install on Node 18 and later",
        "Replace node-sass with sass.",
    ),
    _Dead(
        ("package.json",),
        r'"gulp": *"[~^]?(3)\.',
        "gulp {}, which crashes on Node 12 and later",
        "Upgrade gulp, and rewrite each task's dependencies with `gulp.series`.",
        unless="graceful-fs",
    ),
    _Dead(
        ("pubspec.yaml",),
        r"""(?m)^ +sdk: *["']?(?:>=|\^) *(1\.\d+|2\.(?:\d|1[01]))\.""",
        "Dart {}, from before null safety, so `pub get` fails on Dart 3",
        "Migrate the code to null safety, and raise the lower bound of `sdk`.",
    ),
    _Dead(
        (".csproj", ".fsproj", ".vbproj"),
        r"<TargetFramework>(netcoreapp[123]\.\d|net5\.0)[<-]",
        "{}, a retired .NET, and does not start on a newer one",
        "Set TargetFramework to a supported .NET, and upgrade the packages with it.",
        where=r"Microsoft\.NET\.Sdk\.(?:Web|Worker)|<OutputType>(?:Win)?Exe",  # A library loads.
        unless="<RollForward>|<SelfContained>true",
    ),
    _Dead(("Gemfile",), r"""(?m)^ruby ["'](1\.[89])\b""", _RUBY_FAULT, _RUBY_FIX),
    _Dead(
        (".ruby-version", ".rvmrc"),
        r"(?m)^(?:rvm (?:use |--create )*)?(?:ruby-)?(1\.[89])\b",
        _RUBY_FAULT,
        _RUBY_FIX,
    ),
)
_ENDINGS = tuple(ending for dead in _TABLE for ending in dead.files)
_PINS = (".nvmrc", ".node-version", ".tool-versions", "Dockerfile", "package.json")
_OLD_NODE = re.compile(
    r'(?m)(?:\Av?|^nodejs |^FROM node:|"node": *"[~^]?)(?:[4-9]|1[0-6])\b(?!.*\|\|)'
)
_PRINT_STATEMENT = FastPattern(r"""(?m)^[ \t]*print +["'\w]""")
_LARGEST_FILES = 10
# A smaller project that was left so long was an exercise or a try, and nobody ports it.
_FEWEST_LINES = 1_500


def dead_toolchains(project: Project) -> Iterator[Hit]:
    """One hit at most, from the manifest that is nearest the top."""
    sources = [file for file in project.own_files if file.role == "source"]
    if sum(file.lines for file in sources) < _FEWEST_LINES:
        return
    manifests = [
        path
        for path, file in project.files.items()
        if path.endswith(_ENDINGS)
        and file.role not in ("vendored", "generated", "test")
        and not (is_reference_only(path) or is_fixture_or_template(path))
    ]
    manifests.sort(key=lambda path: path.count("/"))
    hits = (hit for path in manifests for hit in _in_manifest(project, path))
    if hit := next(hits, None) or _python_2(project, sources):
        yield hit


def _in_manifest(project: Project, path: str) -> Iterator[Hit]:
    text = project.read(path) or ""
    for dead in _TABLE:
        found = path.endswith(dead.files) and re.search(dead.asked, text)
        if not found or not re.search(dead.where, text):
            continue
        if (dead.unless and re.search(dead.unless, text)) or _pins_old_node(project, path):
            continue
        yield Hit(
            message=f"{path} asks for {dead.fault.format(found[1])}.",
            path=path,
            line=text.count("\n", 0, found.start()) + 1,
            key="toolchain",
            fix=dead.fix,
        )


def _pins_old_node(project: Project, manifest: str) -> bool:
    """Then the owner runs it on a release that still takes it."""
    folders = {"", manifest.removesuffix("package.json")}
    texts = (project.read(folder + name) or "" for folder in folders for name in _PINS)
    return manifest.endswith("package.json") and any(map(_OLD_NODE.search, texts))


def _python_2(project: Project, sources: list[TreeFile]) -> Hit | None:
    """One old script does not make a project Python 2, so much of its main code must be so."""
    largest = sorted(sources, key=lambda file: -file.lines)[:_LARGEST_FILES]
    reach = Reach(project)
    old = [
        (file, line)
        for file in largest
        if file.path.endswith(".py")
        and (line := _print_statement(project.read(file.path) or ""))
        and reach.is_live(file.path)
    ]
    if 3 * sum(file.lines for file, _ in old) <= sum(file.lines for file in largest):
        return None
    file, line = old[0]
    return Hit(
        message=f"The code is Python 2, which current systems no longer ship, and Python 3 refuses "
        f"{file.path}.",
        path=file.path,
        line=line,
        key="toolchain",
        fix="Port it to Python 3, starting with the print statements.",
    )


def _print_statement(text: str) -> int | None:
    """The line of the first, if Python refuses the file. The words may be in a docstring."""
    if not (found := _PRINT_STATEMENT.search(text)):
        return None
    try:
        with warnings.catch_warnings(action="ignore"):  # A warning would print the source line.
            ast.parse(text)
    except SyntaxError as error:
        if "Missing parentheses" in error.msg:
            return error.lineno
        return None if "print(" in text else text.count("\n", 0, found.start()) + 1
    except (ValueError, RecursionError, MemoryError):
        pass
    return None
