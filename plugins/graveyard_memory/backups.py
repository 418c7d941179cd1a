"""The backup format: `.graveyard-backup/<timestamp>/`, with the files and `manifest.json`."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from graveyard.api import GraveyardError, Model, decode_text, draft_of, write_atomically
from graveyard_memory.plan import Failure
from graveyard_memory.timestamps import Timestamp, stamp

BACKUPS = ".graveyard-backup"
MANIFEST = "manifest.json"
VERSION = 1
LOCK_SECONDS = 10


class Manifest(Model):
    """Written after the copies and before any change: a folder without one undoes nothing."""

    version: int = VERSION
    removed_at: Timestamp
    memory_dir: str
    deleted_files: tuple[str, ...]
    removed_pointer_lines: tuple[int, ...]
    failed: tuple[Failure, ...] = ()
    restore_hint: str
    index_sha256: str


def new_backup(memory_dir: Path, when: datetime) -> Path:
    """A name that no backup has yet."""
    root = memory_dir / BACKUPS
    if root.is_symlink():
        raise GraveyardError(f"{root} is a link. Move it away, so that backups stay in the folder.")
    root.mkdir(exist_ok=True)
    while True:
        backup = root / stamp(when).replace(":", "-").replace(".", "-")
        if not os.path.lexists(backup):
            return backup
        when += timedelta(milliseconds=1)


def list_backups(memory_dir: Path) -> list[Path]:
    """Newest first."""
    found = (memory_dir / BACKUPS).glob(f"*/{MANIFEST}")
    return sorted((manifest.parent for manifest in found), reverse=True)


def read_manifest(backup: Path) -> dict[str, Any]:
    """As it is stored. One with no version was written by memory-graveyard."""
    try:
        manifest = json.loads(decode_text((backup / MANIFEST).read_bytes()) or "")
    except (ValueError, RecursionError):
        manifest = None
    if not isinstance(manifest, dict) or not isinstance(manifest.get("version", 0), int):
        raise damaged(backup, MANIFEST)
    if manifest.get("version", 0) > VERSION:
        raise GraveyardError(
            f"{backup} is in backup format {manifest['version']}, and this Graveyard reads"
            f" {VERSION}. Upgrade Graveyard to restore it."
        )
    return manifest


def write_manifest(backup: Path, manifest: dict[str, Any]) -> None:
    write_atomically(backup / MANIFEST, json.dumps(manifest, indent=2) + "\n")


def damaged(backup: Path, name: str) -> GraveyardError:
    return GraveyardError(
        f"{backup / name} is missing or damaged, so nothing was restored. The backup holds plain"
        " files: copy back the ones you need, or name another backup."
    )


def copy_file(source: Path, copy: Path) -> None:
    """Into a draft, with its times and permissions."""
    status = source.stat()
    _write_privately(copy, source.read_bytes())
    os.utime(copy, ns=(status.st_atime_ns, status.st_mtime_ns))
    copy.chmod(status.st_mode)


def replace_if_unchanged(path: Path, old: bytes, new: bytes) -> bool:
    """Claude Code takes no lock, so compare last of all, when only the rename is left to do."""
    with draft_of(path) as draft:
        _write_privately(draft, new)
        draft.chmod(path.stat().st_mode)
        if path.read_bytes() != old:
            return False
        draft.replace(path)
        return True


def _write_privately(draft: Path, content: bytes) -> None:
    """Only its owner can read it, until it is given the permissions of its original."""
    draft.parent.mkdir(parents=True, exist_ok=True)
    draft.touch(0o600)
    write_atomically(draft, content)


@contextmanager
def exclusively(home: Path) -> Iterator[None]:
    """One prune or restore at a time."""
    from filelock import FileLock, Timeout  # Slow to import, and most commands only read.

    home.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(home / "memory.lock", timeout=LOCK_SECONDS):
            yield
    except Timeout:
        raise GraveyardError("Another prune or restore is running. Try again after it.") from None
