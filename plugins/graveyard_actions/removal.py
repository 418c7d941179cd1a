"""The only code that deletes a user's files. It deletes nothing that was not looked at first."""

import os
import stat
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from graveyard.api import GraveyardError, real_path
from graveyard_actions.terminal import Progress
from graveyard_actions.tree import Changed, Entry, cause, mount_of, opened, walk


class Stamp(NamedTuple):
    """What tells that a file is still the one that was looked at."""

    inode: int
    kind: int
    size: int = 0
    modified: int = 0
    changed: int = 0

    @classmethod
    def of(cls, entry: Entry) -> "Stamp":
        now = entry.stat
        if entry.is_folder:
            return cls(now.st_ino, stat.S_IFDIR)
        return cls(now.st_ino, now.st_mode, now.st_size, now.st_mtime_ns, now.st_ctime_ns)


Stamps = Mapping[str, Stamp]


def is_home_or_above(path: Path) -> bool:
    """By identity, so that no other spelling or second mount of it slips through."""
    import pwd

    homes = [os.path.expanduser("~")]
    with suppress(KeyError):
        homes.append(pwd.getpwuid(os.getuid()).pw_dir)
    for home in (Path(os.path.realpath(each)) for each in homes):
        for folder in (home, *home.parents):
            with suppress(OSError):
                if path.samefile(folder):
                    return True
    return False


def require_removable(path: Path, own_files: Path) -> None:
    """What no folder that is deleted may be or hold."""
    import psutil

    if is_home_or_above(path):
        raise GraveyardError("It is your home folder, or holds it.")
    for needed in (own_files, sys.prefix, __file__):
        if real_path(needed).is_relative_to(path):
            raise GraveyardError(f"Graveyard itself needs {needed}, which is in it.")
    with opened(path.parent) as parent, opened(path.name, parent) as folder:
        if mount_of(parent) != mount_of(folder):
            raise GraveyardError("It is a mount point.")
    # A walk finds mounted folders as it goes, but not a single mounted file.
    for mount in psutil.disk_partitions(all=True):
        if mount.mountpoint.startswith(f"{path}/"):
            raise GraveyardError(f"{mount.mountpoint} is a mount point. Unmount it first.")


def require_own(entry: Entry) -> None:
    """Finds out beforehand that a deletion would stop halfway."""
    is_foreign = entry.is_folder and entry.stat.st_uid != os.geteuid()
    if is_foreign and not os.access(entry.name, os.W_OK, dir_fd=entry.parent):
        raise GraveyardError(f"{entry.path or 'It'} belongs to another user.")


def stamps_of(parent: int, name: str) -> dict[str, Stamp]:
    return {entry.path: Stamp.of(entry) for entry in walk(parent, name)}


def remove(path: Path, aside: str, stamps: Stamps, progress: Progress) -> None:
    """Rename a folder to `aside`, so that it goes at once; then delete it, if it is as stamped."""
    with opened(path.parent) as parent:
        if os.lstat(path.name, dir_fd=parent).st_ino != stamps[""].inode:
            raise Changed("")
        os.rename(path.name, aside, src_dir_fd=parent, dst_dir_fd=parent)
        try:
            # Only now can nothing more be written to it by its name.
            if differing := stamps_of(parent, aside).items() ^ stamps.items():
                raise Changed(max(differing)[0])
        except BaseException:
            _put_back(parent, path, aside)
            raise
        try:
            delete(parent, aside, stamps, progress)
        except (OSError, GraveyardError) as error:
            raise GraveyardError(f"{cause(error)} The rest is in {path.parent / aside}.") from error


def _put_back(parent: int, path: Path, aside: str) -> None:
    try:
        os.rename(aside, path.name, src_dir_fd=parent, dst_dir_fd=parent)
    except OSError as error:
        raise GraveyardError(
            f"It was not deleted, and could not get its name back ({error.strerror}). "
            f"It is whole in {path.parent / aside}."
        ) from error


def delete(parent: int, name: str, stamps: Stamps, progress: Progress) -> None:
    """Stops at the first thing that is not as stamped."""
    progress.step("Deleting", len(stamps))
    unlinked: set[int] = set()
    for entry in walk(parent, name, on_enter=_unlock, on_leave=_remove_folder):
        now, was = Stamp.of(entry), stamps.get(entry.path)
        if was and now.inode in unlinked:  # Deleting one hard link moves the others' change time.
            now = now._replace(changed=was.changed)
        if now != was:
            raise Changed(entry.path)
        if not entry.is_folder:
            os.unlink(entry.name, dir_fd=entry.parent)
            unlinked.update([now.inode] if entry.stat.st_nlink > 1 else [])
        progress.advance(1)


def _unlock(folder: int) -> None:
    now = os.fstat(folder)
    if now.st_uid == os.geteuid() and now.st_mode & stat.S_IRWXU != stat.S_IRWXU:
        os.fchmod(folder, now.st_mode | stat.S_IRWXU)


def _remove_folder(entry: Entry) -> None:
    os.rmdir(entry.name, dir_fd=entry.parent)
