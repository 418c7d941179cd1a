"""The working files that differ from the last commit.

git is never allowed to read a working file, because it would run the repository's filters. The
files are compared here instead.
"""

import hashlib
import os
import re
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from graveyard.repo.git import Git
from graveyard.repo.local_paths import on_disk
from graveyard.repo.objects import SUBMODULE, tree_rows
from graveyard.repo.refs import Refs

_LITTER = (
    *(".DS_Store", "Thumbs.db", "desktop.ini", "*.swp", "*~", ".idea/", ".vscode/"),
    *("__pycache__/", "node_modules/", ".venv/"),
)
# One record of `ls-files -z -s -t -o --debug`. Should the stat lines change, files are hashed.
_RECORD = re.compile(
    rb"\? (?P<untracked>[^\0]*)\0"
    rb"|(?P<tag>\S) (?P<mode>\d+) (?P<blob>\w+) (?P<stage>\d)\t(?P<path>[^\0]*)\0"
    rb"(?:  ctime: (?P<ctime>\d+:\d+)\n  mtime: (?P<mtime>\d+:\d+)\n"
    rb".*\n.*\n  size: (?P<size>\d+))?"
    rb"(?:[\t ].*\n)*"
)
_LARGEST_TEXT = 32_000_000


class Working(NamedTuple):
    """Paths in one checkout."""

    uncommitted: set[bytes]
    untracked: set[bytes]
    submodules: list[bytes]
    tracked: set[bytes]

    @property
    def paths(self) -> set[bytes]:
        """Those that no commit has as they are."""
        return self.uncommitted | self.untracked


def compare(git: Git, refs: Refs, ignore_file: Path | None) -> Working:
    """The checkout and its index against HEAD."""
    if refs.is_bare:
        return Working(set(), set(), [], set())
    excludes = [f"--exclude={pattern}" for pattern in _LITTER]
    excludes += [f"--exclude-from={ignore_file}"] if ignore_file else []
    index = git.run("ls-files", "-z", "-s", "-t", "-o", "--debug", "--exclude-standard", *excludes)
    committed = tree_rows(git, refs.head) if refs.head else {}
    index_file = refs.git_dir / "index"
    indexed_at = index_file.stat().st_mtime_ns if index_file.exists() else 0
    changed, untracked, submodules, tracked = set(), set(), [], set()
    for record in _RECORD.finditer(index):
        path = record["path"]
        submodules += [path] if record["mode"] == SUBMODULE else []
        if path is None:
            if not record["untracked"].endswith(b"/"):  # That is a nested repository.
                untracked.add(record["untracked"])
            continue
        tracked.add(path)
        if (
            committed.pop(path, None) != record.group("mode", "blob")
            or record["stage"] != b"0"
            or _is_edited(on_disk(git.path, path), record, indexed_at, refs.algorithm)
        ):
            changed.add(path)
    return Working(changed | committed.keys(), untracked, submodules, tracked)


def _is_edited(path: bytes, record: re.Match[bytes], indexed_at: int, algorithm: str) -> bool:
    if record["mode"] == SUBMODULE:
        return False
    try:
        status = os.lstat(path)
        times = (b"%d:%d" % divmod(at, 10**9) for at in (status.st_ctime_ns, status.st_mtime_ns))
        is_untouched = (*times, b"%d" % status.st_size) == record.group("ctime", "mtime", "size")
        if is_untouched and status.st_mtime_ns < indexed_at:
            return False
        return record["blob"].decode() not in _blob_ids(path, status, algorithm)
    except (OSError, ValueError):  # The second is for a name that Windows cannot hold.
        return record["tag"] != b"S"  # A sparse checkout leaves files out on purpose.


def _blob_ids(path: bytes, status: os.stat_result, algorithm: str) -> Iterator[str]:
    """The ids that git might store this file under: as it is, with LF, or as an LFS pointer."""

    def blob_id(content: bytes) -> str:
        return hashlib.new(algorithm, b"blob %d\0%b" % (len(content), content)).hexdigest()

    if stat.S_ISLNK(status.st_mode):
        yield blob_id(os.readlink(path).replace(os.sep.encode(), b"/"))  # noqa: PTH115
    elif stat.S_ISREG(status.st_mode):
        with open(path, "rb") as file:  # noqa: PTH123
            header = hashlib.new(algorithm, b"blob %d\0" % status.st_size)
            yield hashlib.file_digest(file, lambda: header).hexdigest()
            file.seek(0)
            if status.st_size <= _LARGEST_TEXT:
                yield blob_id(file.read().replace(b"\r\n", b"\n"))
                file.seek(0)
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{digest}\n"
        yield blob_id(f"{pointer}size {status.st_size}\n".encode())
