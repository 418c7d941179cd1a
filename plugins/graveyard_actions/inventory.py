"""What is in a folder of packages that its installer did not put there."""

import csv
import io
import json
import posixpath
import re
import stat
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from graveyard_actions.removal import Stamps
from graveyard_actions.tool_output import LITTER, Installer
from graveyard_actions.tree import open_file, opened

_PACKAGE = re.compile(r"(?:@[^/]+/)?[^./@][^/]*(?=/)")
_SITE = r"[Ll]ib(?:64)?/(?:[^/]+/)?site-packages"
_RECORD = re.compile(rf"{_SITE}/[^/]+\.dist-info/RECORD")
_EGG = re.compile(rf"{_SITE}/[^/]+\.egg(?:-info|-link)?")
# Made with the environment or by running it, and so in no package's list.
_STOCK = re.compile(
    r"[^/]+|.*\.pyc|.*/__pycache__/[^/]+|.*\.dist-info/[^/]+"
    r"|(?:bin|Scripts)/(?:(?:de)?[Aa]ctivate|python|pypy|pip|pydoc|wheel|easy_install)[^/]*"
    rf"|{_SITE}/(?:_virtualenv\.(?:py|pth)|[^/]+\.virtualenv|easy-install\.pth)"
)


def strangers(installer: Installer, folder: Path, stamps: Stamps) -> list[str]:
    """Links and empty folders hold nothing to lose, so only files count."""
    files = [
        path
        for path, stamp in stamps.items()
        if stat.S_ISREG(stamp.kind) and posixpath.basename(path) not in LITTER
    ]
    return sorted({*_BY_INSTALLER[installer](folder, files, stamps)})


def _of_npm(folder: Path, files: list[str], stamps: Stamps) -> Iterator[str]:
    """Whole packages only: no list says which files a package has."""
    packages = {
        found[0]
        for path in files
        if (found := _PACKAGE.match(path)) and not path.startswith("/node_modules/", found.end())
    }
    installed = {name for name in packages if f"{name}/package.json" in stamps}
    if installed:
        yield from packages - installed
    # Another package manager does not keep npm's list up to date.
    if not any(mark in stamps for mark in (".yarn-integrity", ".yarn-state.yml", ".modules.yaml")):
        with suppress(FileNotFoundError, ValueError, KeyError, TypeError, RecursionError):
            listed = json.loads(_text(folder / ".package-lock.json"))["packages"]
            yield from packages - {key.partition("node_modules/")[2] for key in listed}


def _of_pip(folder: Path, files: list[str], stamps: Stamps) -> Iterator[str]:
    records = [path for path in files if _RECORD.fullmatch(path)]
    # An egg does not list its files, so beside one nothing can be told.
    if not records or any(map(_EGG.fullmatch, stamps)):
        return
    listed = set()
    for record in records:
        site = posixpath.dirname(posixpath.dirname(record))
        with suppress(csv.Error):
            for row in filter(None, csv.reader(io.StringIO(_text(folder / record)))):
                listed.add(posixpath.normpath(f"{site}/{row[0]}"))
    yield from (path for path in files if path not in listed and not _STOCK.fullmatch(path))


def _text(path: Path) -> str:
    with opened(path.parent) as parent, open_file(parent, path.name) as file:
        return file.read().decode(errors="surrogateescape")


_BY_INSTALLER: dict[Installer, Callable[[Path, list[str], Stamps], Iterator[str]]] = {
    "npm": _of_npm,
    "pip": _of_pip,
}
