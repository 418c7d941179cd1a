"""Restores an archive. Its tar file is not trusted: nothing is written through a link or `..`."""

import hashlib
import os
import stat
import tarfile
from contextlib import suppress
from pathlib import Path

from graveyard.api import GraveyardError
from graveyard_actions.archive_store import locked
from graveyard_actions.packing import CHUNK, reading
from graveyard_actions.records import Record, open_verified
from graveyard_actions.removal import delete, stamps_of
from graveyard_actions.terminal import Progress
from graveyard_actions.tree import opened


def restore(record: Record, target: Path, progress: Progress) -> list[str]:
    """The target appears whole or not at all. Returns the devices, which are not made again."""
    if os.path.lexists(target) and (
        target.is_symlink() or not target.is_dir() or any(target.iterdir())
    ):
        raise GraveyardError(
            f"{target} exists, and nothing is overwritten. Name a new folder with --to."
        )
    draft = f".graveyard-restoring-{hashlib.sha256(os.fsencode(target.name)).hexdigest()[:16]}"
    with open_verified(record) as file:
        target.parent.mkdir(parents=True, exist_ok=True)
        with locked(target.parent) as parent:
            _discard(parent, draft, progress)
            try:
                os.mkdir(draft, 0o700, dir_fd=parent)
                progress.step("Restoring", record.entries)
                with opened(draft, parent) as top, reading(file) as tar:
                    devices = _unpack(tar, top, progress)
                # This replaces an empty folder, and fails on anything else.
                os.rename(draft, target.name, src_dir_fd=parent, dst_dir_fd=parent)
            finally:
                _discard(parent, draft, progress)
    return devices


def _discard(parent: int, draft: str, progress: Progress) -> None:
    if os.access(draft, os.F_OK, dir_fd=parent):
        delete(parent, draft, stamps_of(parent, draft), progress)


def _unpack(tar: tarfile.TarFile, top: int, progress: Progress) -> list[str]:
    folders: dict[Path, tarfile.TarInfo] = {}
    devices = []
    for member in tar:
        path = _inside(member.name)
        if not (path.parent in folders if folders else member.isdir() and not path.parts):
            raise _unsafe(member.name)
        if member.isdir():
            folders[path] = member
        if member.ischr() or member.isblk():
            devices.append(str(path))  # A device would be a way out of the target.
        elif path.parts:
            with opened(path.parent, top) as parent:
                _make(tar, member, top, parent, path.name)
        progress.advance(1)
    # Last, and deepest first, because a folder may be read-only.
    for path, member in reversed(folders.items()):
        with opened(path, top) as folder:
            _set_attributes(folder, member)
    if not folders:
        raise GraveyardError("The archive is empty.")
    return devices


def _inside(name: str) -> Path:
    parts = name.split("/")
    if {"", ".", ".."} & {*parts}:
        raise _unsafe(name)
    return Path(*parts[1:])


def _unsafe(name: str) -> GraveyardError:
    return GraveyardError(f"The archive's entry {name} is not inside its folder.")


def _make(tar: tarfile.TarFile, member: tarfile.TarInfo, top: int, parent: int, name: str) -> None:
    """Each of these calls fails if the name is taken."""
    if member.isdir():
        os.mkdir(name, 0o700, dir_fd=parent)
    elif member.issym():
        os.symlink(member.linkname, name, dir_fd=parent)
        with suppress(OSError, OverflowError):
            os.utime(name, (member.mtime, member.mtime), dir_fd=parent, follow_symlinks=False)
    elif member.islnk():
        first = _inside(member.linkname)
        with opened(first.parent, top) as source:
            os.link(first.name, name, src_dir_fd=source, dst_dir_fd=parent, follow_symlinks=False)
    else:
        if member.isfifo():
            os.mkfifo(name, 0o600, dir_fd=parent)
        flags = os.O_NONBLOCK if member.isfifo() else os.O_WRONLY | os.O_CREAT | os.O_EXCL
        descriptor = os.open(name, flags | os.O_NOFOLLOW, 0o600, dir_fd=parent)
        try:
            if not member.isfifo():
                _write(tar, member, descriptor)
            _set_attributes(descriptor, member)
        finally:
            os.close(descriptor)


def _write(tar: tarfile.TarFile, member: tarfile.TarInfo, descriptor: int) -> None:
    data = tar.extractfile(member)
    with os.fdopen(descriptor, "wb", closefd=False) as file:
        while data and (chunk := data.read(CHUNK)):
            if chunk == bytes(len(chunk)):  # So that a sparse file fits where it did before.
                file.seek(len(chunk), os.SEEK_CUR)
            else:
                file.write(chunk)
        file.truncate()


def _set_attributes(descriptor: int, member: tarfile.TarInfo) -> None:
    with suppress(OSError, OverflowError):  # Only root may give a file away.
        os.fchown(descriptor, member.uid, member.gid)
    now, mode = os.fstat(descriptor), stat.S_IMODE(member.mode)
    if member.isreg() and (now.st_uid, now.st_gid) != (member.uid, member.gid):
        mode &= ~(stat.S_ISUID | stat.S_ISGID)  # It would run as someone else than it did.
    os.fchmod(descriptor, mode)
    with suppress(OverflowError):
        os.utime(descriptor, (member.mtime, member.mtime))
