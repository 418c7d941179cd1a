"""The files of a project: those of a commit, or those on disk."""

import os
import stat
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Protocol

from graveyard.repo.discovery import is_dependency_folder
from graveyard.repo.git import Git, GitError, show_path
from graveyard.repo.objects import Entry, ObjectReader, list_tree


class Snapshot(Protocol):
    """Paths and their bytes."""

    commit: str | None
    entries: Mapping[str, Entry]

    def read(self, path: str) -> bytes | None:
        """None if the content is damaged or gone."""

    def close(self) -> None:
        """Release what reading holds."""


class CommitSnapshot:
    """The files of one commit."""

    def __init__(self, git: Git, commit: str, *, is_partial: bool) -> None:
        self.commit: str | None = commit
        self.entries: Mapping[str, Entry] = list_tree(git, commit, is_partial=is_partial)
        self._objects = ObjectReader(git)

    def read(self, path: str) -> bytes | None:
        found = self._objects.read(self.entries[path].blob)
        return found[1] if found else None

    def close(self) -> None:
        self._objects.close()


class DiskSnapshot:
    """A folder's files as they are now, less those that git ignores; or one file."""

    def __init__(self, git: Git) -> None:
        self.commit: str | None = None
        root = git.path if git.path.is_dir() else git.path.parent
        self._paths: dict[str, Path] = {}
        entries = {}
        for path in sorted(_files(git)):
            try:
                status = path.lstat()
            except OSError:
                continue
            name = show_path(path.relative_to(root).as_posix())
            if stat.S_ISLNK(status.st_mode) or path.parent.resolve() != path.parent:
                entries[name] = Entry("link", "", 0)
            elif stat.S_ISREG(status.st_mode):
                entries[name] = Entry("file", "", status.st_size)
                self._paths[name] = path
        self.entries: Mapping[str, Entry] = entries

    def read(self, path: str) -> bytes | None:
        try:
            return self._paths[path].read_bytes()
        except OSError:
            return None

    def close(self) -> None:
        """Nothing is held open."""


def _files(git: Git) -> Iterator[Path]:
    if not git.path.is_dir():
        yield git.path
        return
    if (git.path / ".git").exists():
        try:
            names = git.run("ls-files", "-z", "-c", "-o", "--exclude-standard").split(b"\0")
        except GitError:
            pass  # The files are still there to be walked.
        else:
            yield from {git.path / os.fsdecode(name) for name in names if name}
            return
    for folder, folders, files in os.walk(git.path):
        folders[:] = [name for name in folders if not is_dependency_folder(Path(folder, name))]
        yield from (Path(folder, name) for name in files)
