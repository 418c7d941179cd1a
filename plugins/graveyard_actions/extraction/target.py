"""The new folder. It is built under a hidden name and renamed, so it is whole or absent."""

import os
import re
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path, PurePath
from typing import NamedTuple

from graveyard.api import GraveyardError, UsageError, draft_of, real_path

# Windows would take these for a device or a hidden stream, or would drop the ending.
_NOT_FOR_WINDOWS = re.compile(
    r'[<>:"|?*\\\x00-\x1f]|[^./][. ]+(/|$)|(^|/)(con|prn|aux|nul|com[1-9]|lpt[1-9]) *(\.|/|$)', re.I
)


class NewFile(NamedTuple):
    """With no `permissions`, it gets the user's default ones."""

    name: str
    content: bytes
    is_executable: bool = False
    permissions: int | None = None


def checked_target(to: str, source: Path) -> Path:
    """The folder with its links resolved, if it may be written."""
    if not to:
        raise UsageError("--to is empty. Name a new folder.")
    target = real_path(to)
    present = [each for each in (target, *target.parents) if os.path.exists(each)]
    if any(each.samefile(source) for each in present):
        raise UsageError(f"{target} is inside the source, which is never written. Name another.")
    if not present[0].is_dir():
        raise UsageError(f"{present[0]} is not a folder. Name a new folder.")
    if present[0] == target:
        if any(target.iterdir()):
            raise UsageError(f"{target} is not empty, and nothing is overwritten. Name a new one.")
        if os.path.ismount(target) or target.samefile(os.curdir):
            raise UsageError(
                f"{target} is the current folder or a mount point, so it cannot be filled in one "
                "step. Name a new folder inside it."
            )
    return target


def write_folder(target: Path, files: Iterable[NewFile]) -> None:
    """Only regular files and folders are made, so no name can be led elsewhere by a link."""
    beside = next(each for each in target.parents if os.path.exists(each))
    try:
        with draft_of(beside / target.name) as draft:
            draft.mkdir()
            if target.is_dir():
                shutil.copymode(target, draft)
            for file in files:
                _write(draft, file)
            target.parent.mkdir(parents=True, exist_ok=True)
            if os.name == "nt" and target.is_dir():
                target.rmdir()
            # The last step. It replaces an empty folder, and fails if something has come into it.
            draft.rename(target)
    except OSError as error:
        raise GraveyardError(
            f"{target} could not be written ({error.strerror or error}), so nothing was copied. "
            "Mend that, or name another folder, and run this again."
        ) from error


def _write(draft: Path, file: NewFile) -> None:
    if sys.platform == "win32" and _NOT_FOR_WINDOWS.search(file.name):
        raise GraveyardError(
            f"Windows cannot hold a file named {file.name}, so nothing was copied. Rename it in "
            "the source, or run this under WSL."
        )
    path = PurePath(file.name)
    # git itself checks out no such name, but a tree can be made to hold one.
    if path.anchor or any(part.rstrip(". ").casefold() in ("", ".git") for part in path.parts):
        raise GraveyardError(
            "The commit has a path that would lead out of the new folder or into `.git`, so "
            "nothing was copied. Run `git fsck` in the source."
        )
    (draft / path).parent.mkdir(parents=True, exist_ok=True)
    default = 0o777 if file.is_executable else 0o666
    mode = default if file.permissions is None else file.permissions
    with open(draft / path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as copy:
        copy.write(file.content)
        copy.flush()
        os.fsync(copy.fileno())
    if file.permissions is not None:
        (draft / path).chmod(file.permissions)
