"""The few things that the host and its plugins both do on disk, alike on every system."""

import os
import platform
import re
import shutil
import stat
import sys
import time
import unicodedata
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_DRAFT = re.compile(r"\.graveyard-draft-(?P<machine>\w{8})-(?P<process>\d{1,9})-\w{8}")
_LONGEST_DRAFT_SECONDS = 3600
# Windows' "access is denied" and "used by another process".
_HELD_OPEN = (5, 32)
_PAUSES = (0.01, 0.05, 0.2, 0.5, 1)


def data_folder(name: str) -> Path:
    """Where the shipped `rulepacks` or `prompts` are, in a wheel or in a checkout."""
    package = Path(__file__).parent.parent
    shipped = package / "_data" / name
    return shipped if shipped.is_dir() else package.parent / name


def real_path(path: Path | str) -> Path:
    """Absolute, with `~` and links resolved, and spelled as on disk. It survives a link loop."""
    real = Path(os.path.realpath(os.path.expanduser(path)))
    if sys.platform == "darwin":  # It opens `~/Code` as `~/code` too, and keeps what was typed.
        real = _as_on_disk(real)
    return real


def _as_on_disk(path: Path) -> Path:
    spelled = Path(path.anchor)
    for part in path.parts[1:]:
        with suppress(OSError):
            names = os.listdir(spelled)  # noqa: PTH208
            if part not in names and os.path.lexists(spelled / part):
                part = next((name for name in names if folded(name) == folded(part)), part)
        spelled /= part
    return spelled


def folded(name: str) -> str:
    """The same for names that macOS or Windows may take for one file."""
    return unicodedata.normalize("NFD", name).casefold()


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace a file whole or not at all, keeping its permissions. An error names the file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with draft_of(path) as draft:
        if path.exists():
            draft.touch(0o600)  # The file may be private, and a kill leaves the draft behind.
        with draft.open("wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        move(draft, path)


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A context manager: a hidden name beside `path`, to build a file or folder and rename it.

    Whatever has that name at the end is deleted, as are the drafts that killed processes left in
    the same folder. An OSError names `path`, and not the draft.
    """
    _remove_abandoned(path.parent)
    draft = path.with_name(f".graveyard-draft-{_machine()}-{os.getpid()}-{uuid.uuid4().hex[:8]}")
    try:
        yield draft
    except OSError as error:
        if error.strerror:
            error.filename = str(error.filename or draft).replace(str(draft), str(path))
            del error.filename2
        raise
    finally:
        discard(draft)


def move(source: Path, target: Path) -> None:
    """Rename, replacing. Windows refuses while a reader or a virus scanner has either open."""
    for pause in _PAUSES:
        try:
            source.replace(target)
            return
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _HELD_OPEN:
                raise
        time.sleep(pause)
    source.replace(target)


def discard(path: Path) -> None:
    """Delete a file, a link or a folder of our own making, as far as that can be done."""
    with suppress(OSError):
        if stat.S_ISDIR(path.lstat().st_mode):
            for inner in list(path.iterdir()):
                discard(inner)
            path.rmdir()
            return
        try:
            path.unlink()
        except PermissionError:  # Windows deletes no read-only file.
            if not path.is_symlink():
                path.chmod(stat.S_IREAD | stat.S_IWRITE)
                path.unlink()


def is_stale(draft: Path) -> bool:
    """Whether it is too old for any process to be still at work on it."""
    status = draft.lstat()
    # A copy is given its original's mtime.
    return time.time() - max(status.st_mtime, status.st_ctime) > _LONGEST_DRAFT_SECONDS


def _machine() -> str:
    """A process id means nothing on another machine or container that shares the folder."""
    return f"{zlib.crc32(os.fsencode(platform.node())):08x}"


def _remove_abandoned(folder: Path) -> None:
    with suppress(OSError):
        for found in filter(None, map(_DRAFT.fullmatch, os.listdir(folder))):  # noqa: PTH208
            from psutil import pid_exists  # Slow to import, and seldom needed.

            has_ended = found["machine"] == _machine() and not pid_exists(int(found["process"]))
            if has_ended or is_stale(folder / found[0]):
                discard(folder / found[0])
