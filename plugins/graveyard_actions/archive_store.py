"""Where archives are kept. The home folder has the record of each, wherever its tar file is."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import BinaryIO

from graveyard.api import GraveyardError, real_path
from graveyard_actions.paths import from_text, to_text
from graveyard_actions.records import TAR, Record, read_record, record_path, tar_path
from graveyard_actions.terminal import note
from graveyard_actions.tree import cause, opened

_DRAFT = ".graveyard-draft"
_PENDING = ".pending"


@contextmanager
def locked(folder: Path) -> Iterator[int]:
    """The folder, for this process alone. The lock needs no file, and dies with the process."""
    import fcntl

    with opened(folder) as descriptor:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise GraveyardError(f"Another command is at work in {folder}. Wait for it.") from None
        except OSError:
            pass  # Some network disks have no locks.
        yield descriptor


def _create(path: Path) -> BinaryIO:
    path.unlink(missing_ok=True)
    return os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600), "w+b")


def sync(file: BinaryIO) -> None:
    """To the disk, and out of memory, so that reading it back reads the disk."""
    import fcntl

    file.flush()
    os.fsync(file.fileno())
    if full := getattr(fcntl, "F_FULLFSYNC", None):  # On macOS, fsync stops at the drive's cache.
        with suppress(OSError):
            fcntl.fcntl(file.fileno(), full)
    if sys.platform == "linux":
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def _sync_folder(path: Path) -> None:
    with opened(path) as folder:
        os.fsync(folder)


def _make_folder(path: Path) -> None:
    if not os.path.isdir(path):
        _make_folder(path.parent)
        path.mkdir(0o700)
        _sync_folder(path.parent)


def _write_record(path: Path, record: Record) -> None:
    temporary = path.with_name(f"{_DRAFT}-record")
    try:
        with _create(temporary) as file:
            file.write(record.model_dump_json(indent=2, ensure_ascii=True).encode())
            sync(file)
        temporary.rename(path)
    except OSError as error:
        error.filename = path.parent
        temporary.unlink(missing_ok=True)
        raise
    _sync_folder(path.parent)


class ArchiveStore:
    def __init__(self, home: Path, folder: Path | None = None) -> None:
        self.index = real_path(home / "archives")
        self.folder = real_path(folder) if folder else self.index
        self._read: dict[Path, Record | None] = {}

    def records(self) -> list[Record]:
        """Newest first. One that cannot be read is named, once."""
        for path in sorted({*self.index.glob("*.json")} - self._read.keys()):
            self._read[path] = None
            try:
                self._read[path] = read_beside(path)
            except GraveyardError as error:
                note(f"Note: {error}")
        found = filter(None, self._read.values())
        return sorted(found, key=lambda record: record.archived_at, reverse=True)

    @contextmanager
    def writing(self) -> Iterator[None]:
        _make_folder(self.index)
        self.index.chmod(0o700)
        with locked(self.index):
            for pending in sorted(self.index.glob(f"*{_PENDING}")):
                try:
                    self._resume(pending)
                except (OSError, GraveyardError) as error:
                    note(f"Note: the archive of {pending} is not listed yet. {cause(error)}")
            yield

    def _resume(self, pending: Path) -> None:
        """Lists the archive of a run that was killed between its tar file and its record."""
        record = read_record(pending)
        tar = from_text(record.file)
        if os.path.exists(tar):
            self._list(tar, record, pending)
        elif os.path.isdir(tar.parent):  # Otherwise its disk may only be disconnected.
            pending.unlink()

    @contextmanager
    def draft(self) -> Iterator[BinaryIO]:
        """A tar file that no one sees until it is published. It replaces an abandoned one."""
        _make_folder(self.folder)
        try:
            with _create(self._draft) as file:
                yield file
        finally:
            self._draft.unlink(missing_ok=True)

    @property
    def _draft(self) -> Path:
        # Two homes may share a folder, and do not share a lock.
        return self.folder / f"{_DRAFT}-{self.index.stat().st_ino}"

    def free_name(self, name: str, moment: datetime) -> Path:
        stem = re.sub(r"[^\w.-]+", "_", to_text(name)).lstrip(".-")[:48] or "project"
        stem += f"-{moment:%Y%m%dT%H%M%S}Z"
        while any(
            os.path.lexists(folder / f"{stem}{suffix}")
            for folder in (self.folder, self.index)
            for suffix in (TAR, ".json")
        ):
            stem += "_"
        return self.folder / f"{stem}{TAR}"

    def publish(self, draft: BinaryIO, tar: Path, record: Record) -> None:
        """The record is pending until the tar file has its name, so neither is ever left alone."""
        if not os.path.samestat(os.fstat(draft.fileno()), self._draft.lstat()):
            raise GraveyardError(f"Something else is writing {self._draft}.")
        listed = self.index / record_path(tar).name
        pending = listed.with_suffix(_PENDING)
        try:
            _write_record(pending, record)
            self._draft.rename(tar)
            self._list(tar, record, pending)
        except OSError:
            for path in (listed, record_path(tar), tar, pending):
                path.unlink(missing_ok=True)
            raise
        if tar.stat().st_mode & 0o077:
            note(f"Note: the disk of {self.folder} keeps no modes, so others may read the archive.")

    def _list(self, tar: Path, record: Record, pending: Path) -> None:
        _sync_folder(tar.parent)
        if tar.parent != self.index:
            _write_record(record_path(tar), record)
        pending.rename(self.index / record_path(tar).name)
        _sync_folder(self.index)


def read_beside(path: Path) -> Record:
    """A record. If a tar file is beside it, that is its archive, wherever it was first written."""
    record, tar = read_record(path), tar_path(path)
    return record.model_copy(update={"file": to_text(tar)}) if os.path.exists(tar) else record
