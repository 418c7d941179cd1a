"""Reaching a repository's files on this disk, by the names that git has for them."""

import os
import stat
import sys
from pathlib import Path

_JUNCTION = 0xA0000003  # IO_REPARSE_TAG_MOUNT_POINT


def on_disk(root: Path, name: bytes) -> bytes:
    """On Windows, in the form that may be over 260 characters long, or be called `aux.c`."""
    path = os.fsencode(root).rstrip(os.sep.encode()) + b"/" + name
    return extended(path) if sys.platform == "win32" else path


def extended(path: bytes) -> bytes:
    """An absolute Windows path, spelled so that Windows takes it literally."""
    path = path.replace(b"/", b"\\")
    if path.startswith(b"\\\\?\\"):
        return path
    return b"\\\\?\\UNC" + path[1:] if path.startswith(b"\\\\") else b"\\\\?\\" + path


def is_link(status: os.stat_result) -> bool:
    """A symbolic link, or a Windows junction, which Python takes for a plain folder."""
    return stat.S_ISLNK(status.st_mode) or getattr(status, "st_reparse_tag", 0) == _JUNCTION


def is_plain_folder(entry: os.DirEntry[str] | os.DirEntry[bytes]) -> bool:
    """One that a walk may enter without being led elsewhere."""
    if not entry.is_dir(follow_symlinks=False):
        return False
    return sys.platform != "win32" or not is_link(entry.stat(follow_symlinks=False))
