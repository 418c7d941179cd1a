"""The files of a project: those of a commit, or those on disk."""

import os
import stat
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Protocol

from graveyard.repo.discovery import is_dependency_folder
from graveyard.repo.git import Git, GitError, path_text
from graveyard.repo.local_paths import is_link, on_disk
from graveyard.repo.objects import Entry, ObjectReader, list_tree, read_blobs

_BATCH_BYTES = 16_000_000


class Snapshot(Protocol):
    """Paths and their bytes."""

    commit: str | None
    entries: Mapping[str, Entry]

    def read(self, path: str) -> bytes | None:
        """None if the content is damaged or gone."""

    def expect(self, paths: Sequence[str]) -> None:
        """Say which files will be read next, in order, so that they can be fetched together."""

    def close(self) -> None:
        """Release what reading holds."""


class StoredSnapshot:
    """Files whose content is in git's object store."""

    def __init__(self, git: Git, entries: Mapping[str, Entry], commit: str | None = None) -> None:
        self.commit = commit
        self.entries = entries
        self._git = git
        self._objects = ObjectReader(git)
        self._batches: dict[str, list[str]] = {}
        self._fetched: dict[str, bytes] = {}

    def read(self, path: str) -> bytes | None:
        blob = self.entries[path].blob
        if batch := self._batches.get(blob):
            self._fetched = read_blobs(self._git, batch)
            batch.clear()
        if blob in self._fetched:
            return self._fetched[blob]
        found = self._objects.read(blob)
        return found[1] if found else None

    def expect(self, paths: Sequence[str]) -> None:
        batch: list[str] = []
        size = 0
        for entry in (self.entries[path] for path in paths):
            if entry.size is not None and entry.blob not in self._batches:
                size += entry.size
                if size > _BATCH_BYTES:
                    batch, size = [], entry.size
                batch.append(entry.blob)
                self._batches[entry.blob] = batch

    def close(self) -> None:
        self._objects.close()


class CommitSnapshot(StoredSnapshot):
    """The files of one commit."""

    def __init__(self, git: Git, commit: str, *, is_partial: bool) -> None:
        super().__init__(git, list_tree(git, commit, is_partial=is_partial), commit)


class DiskSnapshot:
    """A folder's files as they are now, less those that git ignores; or one file."""

    def __init__(self, git: Git, files: Iterable[Path] | None = None) -> None:
        self.commit: str | None = None
        root = git.path if git.path.is_dir() else git.path.parent
        self._paths: dict[str, Path] = {}
        entries = {}
        for path in sorted(_files(git) if files is None else files):
            try:
                place = on_disk(root, raw := os.fsencode(path.relative_to(root).as_posix()))
                status = os.lstat(place)
            except OSError:
                continue
            name = path_text(raw)
            if is_link(status) or path.parent.resolve() != path.parent:
                entries[name] = Entry("link", "", 0)
            elif stat.S_ISREG(status.st_mode):
                entries[name] = Entry("file", "", status.st_size)
                self._paths[name] = Path(os.fsdecode(place))
            elif stat.S_ISDIR(status.st_mode):  # git lists a folder only if it is a repository.
                entries[name] = Entry("submodule", "", None)
        self.entries: Mapping[str, Entry] = entries

    def read(self, path: str) -> bytes | None:
        try:
            return self._paths[path].read_bytes()
        except OSError:
            return None

    def expect(self, paths: Sequence[str]) -> None:
        """The system reads ahead by itself."""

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
