"""The files that git ignores and no tool can make again, such as `.env`, a database or notes.

Whatever is in the folder and is neither tracked nor untracked is ignored, so git need not be asked.
No file is read beyond its first four bytes, and no link is followed.
"""

import fnmatch
import os
import re
from collections.abc import Container, Iterator
from functools import cached_property
from itertools import islice
from pathlib import Path

from graveyard.model.disk import folded
from graveyard.repo.discovery import is_dependency_name
from graveyard.repo.git import path_text
from graveyard.repo.local_paths import is_plain_folder, on_disk


def _any_of(patterns: str) -> re.Pattern[bytes]:
    return re.compile("|".join(map(fnmatch.translate, patterns.split())).encode(), re.IGNORECASE)


_MADE_FOLDERS = _any_of(
    """.*cache* .idea .vscode .vs .fleet *.egg-info .eggs *.dSYM xcuserdata .ipynb_checkpoints
    .hypothesis htmlcov .nyc_output playwright-report test-results .turbo .expo .angular .astro
    .docusaurus .output .vite .vercel .netlify .serverless .aws-sam cdk.out .godot .import .bundle
    .direnv .pixi .pnpm-store jspm_packages elm-stuff .kotlin .cxx .swiftpm .symlinks ephemeral
    .metals .bloop .settings _site storybook-static dist-* build-* cmake-build-* CMakeFiles
    zig-out zig-cache generated __generated__ _"""
)
_MADE_FILES = _any_of(
    """.DS_Store ._* Thumbs.db desktop.ini *.sw[op] *~ *.log *.pid *.tmp *.py[cod] *.o *.obj *.a
    *.so *.so.[0-9]* *.dylib *.dll *.exe *.pdb *.class *.jar *.beam *.elc *.hi *.wasm *.apk *.whl
    *.map *.min.js *.min.css *.tsbuildinfo *.g.dart *.freezed.dart *-env.d.ts *.iml *.suo *.user
    *.aux *.bbl *.blg *.toc *.fls *.fdb_latexmk *.synctex.gz *.lock *-lock.json *-lock.yaml
    *.lockb .*cache .coverage .coverage.* coverage.xml coverage.out lcov.info .pnp.* *-shm
    .flutter-plugins* local.properties GeneratedPluginRegistrant.* CMakeCache.txt
    compile_commands.json .git"""
)
# A folder with a common name is a tool's only beside that tool's own file.
_MADE_BESIDE = {
    b"bin": _any_of("*.??proj go.mod .classpath Makefile"),
    b"public": _any_of("hugo.* gatsby-config.*"),
    b"site": _any_of("mkdocs.y*ml"),
    b"lib": _any_of("tsconfig.json"),
    **dict.fromkeys((b"Library", b"Temp", b"Logs"), _any_of("ProjectSettings")),
    **dict.fromkeys((b"Binaries", b"Intermediate", b"DerivedDataCache"), _any_of("*.uproject")),
}
_MADE_MARKS = (b"pyvenv.cfg", b"conda-meta", b"CACHEDIR.TAG", b"CMakeCache.txt")
_COMPILED_FROM = {b".js": (b".ts", b".tsx"), b".css": (b".scss", b".less"), b".pdf": (b".tex",)}
_PROGRAM_STARTS = (b"\x7fELF", b"\xcf\xfa\xed\xfe")
_DEAREST = _any_of("*.env *.env.* *.db *.sqlite* *.pem *.key *.*keystore *.jks *.tfstate *.md")
_MOST_NAMED_IN_A_FOLDER = 3
_MOST_FOLDERS_SEARCHED = 50


class _Top:
    """A checkout, on a disk that may spell git's names in another case or Unicode form."""

    def __init__(self, root: Path, known: set[bytes]) -> None:
        self.root, self._known = root, known

    def as_git_has_it(self, path: bytes, beside: Container[bytes]) -> bytes:
        if path not in self._known and (other := self._by_folded.get(folded(path_text(path)))):
            is_its_own_entry = other.rpartition(b"/")[2] in beside
            if not is_its_own_entry and os.path.lexists(on_disk(self.root, other)):
                return other
        return path

    @cached_property
    def _by_folded(self) -> dict[str, bytes]:
        return {folded(path_text(path)): path for path in self._known}


def find_ignored(root: Path, listed: set[bytes]) -> list[bytes]:
    """Keys, databases and notes come first. `listed` are the tracked and untracked paths."""
    folders = {b""}
    for path in listed:
        while (path := path.rpartition(b"/")[0]) not in folders:
            folders.add(path)
    top, pending, found = _Top(root, listed | folders), [b""], []
    while pending:
        for path, is_folder in _own_entries(top, pending.pop(), listed):
            if not is_folder:
                found.append(path)
            elif path in folders:
                pending.append(path + b"/")
            else:
                inside = list(islice(_files_in(top, path + b"/"), _MOST_NAMED_IN_A_FOLDER + 1))
                found += inside if len(inside) <= _MOST_NAMED_IN_A_FOLDER else [path + b"/"]
    return sorted(set(found), key=lambda name: (not _DEAREST.match(name), name.count(b"/"), name))


def _files_in(top: _Top, folder: bytes) -> Iterator[bytes]:
    """Of a wholly ignored folder. One that is too deep to search stands for its files."""
    pending = [folder]
    for _ in range(_MOST_FOLDERS_SEARCHED):
        for path, is_folder in _own_entries(top, pending.pop(), set()):
            if is_folder:
                pending.append(path + b"/")
            else:
                yield path
        if not pending:
            return
    yield folder


def _own_entries(top: _Top, folder: bytes, listed: set[bytes]) -> Iterator[tuple[bytes, bool]]:
    """What is in one folder, less what is listed or made by a tool, and whether it is a folder."""
    try:
        with os.scandir(on_disk(top.root, folder)) as listing:
            entries = {entry.name: entry for entry in listing}
    except OSError:
        yield folder, False  # Unreadable is not the same as empty.
        return
    for name, entry in entries.items():
        if (path := top.as_git_has_it(folder + name, entries)) in listed:
            continue
        if is_plain_folder(entry):
            if not _is_made_folder(entry, entries) and not _holds(entry, b".git"):
                yield path, True
        elif entry.is_file(follow_symlinks=False) and not _is_made_file(entry, entries):
            yield path, False


def _is_made_folder(entry: os.DirEntry[bytes], beside: dict[bytes, os.DirEntry[bytes]]) -> bool:
    name = entry.name
    # In a project, `.local` is where people keep what is theirs alone.
    if (name != b".local" and is_dependency_name(os.fsdecode(name))) or _MADE_FOLDERS.match(name):
        return True
    if name in _MADE_BESIDE and any(map(_MADE_BESIDE[name].match, beside)):
        return True
    return any(_holds(entry, mark) for mark in _MADE_MARKS)


def _holds(folder: os.DirEntry[bytes], name: bytes) -> bool:
    return os.path.lexists(folder.path + os.sep.encode() + name)


def _is_made_file(entry: os.DirEntry[bytes], beside: dict[bytes, os.DirEntry[bytes]]) -> bool:
    stem, ending = os.path.splitext(entry.name)  # noqa: PTH122
    sources = _COMPILED_FROM.get(ending, ())
    if _MADE_FILES.match(entry.name) or any(stem + source in beside for source in sources):
        return True
    try:
        status = entry.stat(follow_symlinks=False)
        if not status.st_mode & 0o100:
            return status.st_size == 0
        with open(entry.path, "rb") as file:  # noqa: PTH123
            return file.read(4) in _PROGRAM_STARTS
    except OSError:
        return False
