"""Carrying out a plan, in an order that loses nothing wherever it is interrupted."""

import shutil
from collections.abc import Iterator
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

from graveyard.api import GraveyardError, draft_of
from graveyard_memory.backups import (
    Manifest,
    copy_file,
    new_backup,
    replace_if_unchanged,
    write_manifest,
)
from graveyard_memory.folder import Folder
from graveyard_memory.index import INDEX
from graveyard_memory.plan import Failure, PruneReport


def apply_plan(folder: Folder, report: PruneReport) -> PruneReport:
    """Snapshot, then the index, then the files: at worst, files are left without a pointer."""
    if not report.plan:
        return report
    files = [removal.basename for removal in report.plan if removal.file_exists]
    lines = sorted({line for removal in report.plan for line in removal.pointer_lines})
    source, now = folder.index.source, datetime.now(UTC)
    backup = new_backup(folder.path, now)
    manifest = Manifest(
        removed_at=now,
        memory_dir=str(folder.path),
        deleted_files=tuple(files),
        removed_pointer_lines=tuple(lines),
        restore_hint=f"graveyard memory restore {backup.name} --project={folder.place.key}",
        index_sha256=sha256(source.data).hexdigest(),
    )
    with draft_of(backup) as draft:
        for name in (INDEX, *files):
            copy_file(folder.path / name, draft / name)
        write_manifest(draft, manifest.model_dump())
        draft.rename(backup)
    try:
        _check_unchanged(folder)
        if not replace_if_unchanged(folder.index_path, source.data, source.without(lines).data):
            raise _changed(INDEX)
    except (OSError, GraveyardError):
        shutil.rmtree(backup, ignore_errors=True)  # Only copies so far.
        raise
    failed = tuple(_remove(folder, files, backup))
    if failed:
        write_manifest(backup, manifest.model_copy(update={"failed": failed}).model_dump())
    return report.model_copy(update={"applied": True, "backup_dir": str(backup), "failed": failed})


def _check_unchanged(folder: Folder) -> None:
    """Any entry counts: a new one may fill a broken pointer, or link to one that is to go."""
    then, now = folder.entries, Folder(folder.place).entries
    for name in sorted(then.keys() | now.keys()):
        if then.get(name) != now.get(name):
            raise _changed(name)


def _changed(name: str) -> GraveyardError:
    return GraveyardError(
        f"{name} changed while the prune was being planned, so nothing was removed. Run it again."
    )


def _remove(folder: Folder, files: list[str], backup: Path) -> Iterator[Failure]:
    for name in files:
        path = folder.path / name
        try:
            if path.read_bytes() == folder.entries[name].data:
                # Moved over its copy, not unlinked, so that even a write at this instant is kept.
                path.replace(backup / name)
            else:
                yield Failure(basename=name, error="it changed during the prune")
        except OSError as error:
            yield Failure(basename=name, error=error.strerror or str(error))
