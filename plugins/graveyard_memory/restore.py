"""Undoing a prune. It only ever adds, so it is safe after later edits and safe to run again."""

import os
from collections import Counter, defaultdict
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal

from pydantic import ValidationError

from graveyard.api import GraveyardError, Model, UsageError, did_you_mean, draft_of, real_path
from graveyard_memory import backups
from graveyard_memory.entries import entry_names
from graveyard_memory.folder import Folder
from graveyard_memory.index import INDEX, parse_index
from graveyard_memory.lines import Lines
from graveyard_memory.plan import Failure
from graveyard_memory.timestamps import stamp

IndexOutcome = Literal["exact", "merged", "unchanged"]


class RestoreReport(Model):
    backup_dir: str
    memory_dir: str
    restored_files: tuple[str, ...]
    index: IndexOutcome
    failed: tuple[Failure, ...]


def restore(folder: Folder, name: str | None) -> RestoreReport:
    backup = _choose(folder.path, name)
    manifest = backups.read_manifest(backup)
    files = entry_names(backup)
    removed = _removed_lines(backup, manifest, files, folder)
    saved = Lines.split((backup / INDEX).read_bytes(), str(backup / INDEX))
    restored, failed = [], []
    for file in files:
        try:
            if _put_back(folder, backup, file):
                restored.append(file)
        except (OSError, GraveyardError) as error:
            failed.append(Failure(basename=file, error=str(error)))
    outcome = _restore_index(real_path(folder.index_path), backup, saved, removed)
    if not failed:
        backups.write_manifest(backup, manifest | {"restoredAt": stamp(datetime.now(UTC))})
    return RestoreReport(
        backup_dir=str(backup),
        memory_dir=str(folder.path),
        restored_files=tuple(restored),
        index=outcome,
        failed=tuple(failed),
    )


def _choose(memory_dir: Path, name: str | None) -> Path:
    found = {backup.name: backup for backup in backups.list_backups(memory_dir)}
    if name and name != "latest":
        if Path(name).name not in found:
            raise UsageError(f"{memory_dir} has no backup {name}. {did_you_mean(name, found)}")
        return found[Path(name).name]
    for backup in found.values():
        if "restoredAt" not in backups.read_manifest(backup):
            return backup
    again = f" To restore one again, name it: {next(iter(found))}." if found else ""
    raise GraveyardError(f"{memory_dir} has no prune left to undo.{again}")


def _removed_lines(
    backup: Path, stored: dict[str, Any], files: list[str], folder: Folder
) -> set[int]:
    """The numbers of the lines to put back, once the backup has been found whole."""
    if not (backup / INDEX).is_file():
        raise backups.damaged(backup, INDEX)
    data = (backup / INDEX).read_bytes()
    if "version" not in stored:
        return {
            line.number
            for line in parse_index(data).lines
            for link in line.links
            if any(path in files or path not in folder.entries for path in link.paths)
        }
    try:
        manifest = backups.Manifest.model_validate(stored)
    except ValidationError:
        raise backups.damaged(backup, backups.MANIFEST) from None
    if sha256(data).hexdigest() != manifest.index_sha256:
        raise backups.damaged(backup, INDEX)
    for file in manifest.deleted_files:
        if file not in files and file not in folder.entries:
            raise backups.damaged(backup, file)
    return set(manifest.removed_pointer_lines)


def _put_back(folder: Folder, backup: Path, name: str) -> bool:
    """False if it is there already. Whatever has taken its name is never overwritten."""
    path, saved = folder.path / name, backup / name
    if not folder.holds(name):
        raise GraveyardError(f"its folder is now a link. The pruned version is {saved}")
    if _create(path, saved):
        return True
    if path.is_file() and path.read_bytes() == saved.read_bytes():
        return False
    raise GraveyardError(
        f"a different file has its name now, and was left alone. The pruned version is {saved}"
    )


def _create(path: Path, saved: Path) -> bool:
    """False if the name is taken. Either way, what a killed restore left beside it is cleared."""
    with draft_of(path) as draft:
        if os.path.lexists(path):
            return False
        backups.copy_file(saved, draft)
        # A rename can replace a file just created, except on Windows. A link never does.
        if os.name != "nt":
            with suppress(OSError):
                path.hardlink_to(draft)
                return True
        if os.path.lexists(path):
            raise GraveyardError(f"it was just created again. The pruned version is {saved}")
        draft.rename(path)
        return True


def _restore_index(path: Path, backup: Path, saved: Lines, removed: set[int]) -> IndexOutcome:
    if _create(path, backup / INDEX):
        return "exact"
    current = path.read_bytes()
    if current == saved.without(removed).data:
        wanted = saved.data
    else:
        wanted = _merge(saved, removed, Lines.split(current, str(path))).data
    if wanted == current:
        return "unchanged"
    if not backups.replace_if_unchanged(path, current, wanted):
        raise GraveyardError(f"{INDEX} changed during the restore. Run it again to finish.")
    return "exact" if wanted == saved.data else "merged"


def _merge(saved: Lines, removed: Collection[int], current: Lines) -> Lines:
    """Put each removed line after the nearest line above it that is still there."""
    texts = current.texts()
    rows = {text: row for row, text in enumerate(texts, 1) if text.strip()}
    repeated = {text for text, count in Counter(texts).items() if count > 1}
    ending = "\r\n" if any(line.endswith("\r\n") for line in current.raw) else "\n"
    additions: dict[int, list[str]] = defaultdict(list)
    after, gap = None, 0
    for number, text in enumerate(saved.texts(), 1):
        if text in rows:
            after, gap = (after, gap) if text in repeated else (rows[text], 0)
        elif number in removed:
            row = len(texts) if after is None else _past_blanks(texts, after, gap)
            additions[row].append(current.spell(text) + ending)
        elif not text.strip():
            gap += 1
    merged = additions.pop(0, [])
    for row, line in enumerate(current.raw, 1):
        is_open = row in additions and not line.endswith(("\n", "\r"))
        merged += [line + ending if is_open else line, *additions.get(row, ())]
    return current.with_lines(merged)


def _past_blanks(texts: list[str], row: int, most: int) -> int:
    while most and row < len(texts) and not texts[row].strip():
        row, most = row + 1, most - 1
    return row
