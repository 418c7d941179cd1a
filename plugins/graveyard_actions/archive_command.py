"""`graveyard archive`."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from graveyard.api import (
    GraveyardError,
    Host,
    Model,
    UsageError,
    did_you_mean,
    listing,
    plural,
    real_path,
)
from graveyard_actions import archive_targets, unpacking
from graveyard_actions.archive_store import ArchiveStore, read_beside
from graveyard_actions.archive_targets import Target
from graveyard_actions.archiving import Archiver
from graveyard_actions.paths import from_text, to_text
from graveyard_actions.records import TAR, Record, open_verified, record_path
from graveyard_actions.terminal import Progress, confirm, json_option, note, show, size, yes_option
from graveyard_actions.tree import cause, require_descriptors

_FOLDER = click.Path(path_type=Path, file_okay=False)


class Outcome(Model):
    path: str
    archive: Record | None = None
    removed: bool = False
    error: str | None = None


class Added(Model):
    schema_version: int = 1
    results: tuple[Outcome, ...]


class Listed(Model):
    schema_version: int = 1
    archives: tuple[Record, ...]


class Restored(Model):
    schema_version: int = 1
    path: str
    archive: Record
    devices_not_made: tuple[str, ...]


@click.group("archive")
def command() -> None:
    """Pack repositories away, remove them, and bring them back."""
    require_descriptors()


@command.command("add")
@click.argument("repos", metavar="REPO...", nargs=-1)
@click.option("--killed", is_flag=True, help="Take those the last run found safe to archive.")
@click.option("--remove", is_flag=True, help="Delete each original once its archive is verified.")
@click.option(
    "--to",
    type=_FOLDER,
    metavar="DIR",
    help="Where to put the tar files.  [default: GRAVEYARD_HOME/archives]",
)
@yes_option
@json_option
@click.pass_obj
def add(
    host: Host,
    repos: Sequence[str],
    killed: bool,
    remove: bool,
    to: Path | None,
    yes: bool,
    as_json: bool,
) -> None:
    """Pack each REPO, a path or a name, into a tar file, less the folders that tools rebuild."""
    if not (repos or killed):
        raise UsageError("Name a repository, or use --killed.")
    store, progress = ArchiveStore(host.home, to), Progress()
    with progress.on("the list"):
        found = [*archive_targets.killed(host, store.records())] if killed else []
        found += archive_targets.named(host, repos, store.records())
    targets = list({target.path: target for target in found}.values())
    if killed:
        _note_passed_over(host, {target.path for target in targets})
    if targets and (killed or remove):
        note("To archive and then delete:" if remove else "To archive:")
        note(*(f"  {each.path}  {each.obstacle or each.why}".rstrip() for each in targets))
    outcomes: list[Outcome] = []
    if targets:
        if remove:
            confirm(f"Archive and delete {plural(len(targets), 'folder')}?", yes)
        archiver = Archiver(host, store, progress, removes=remove)
        with store.writing():
            # A project inside another goes first.
            for target in sorted(targets, key=lambda each: -each.path.count(os.sep)):
                with progress.on(Path(target.path).name):
                    outcomes.append(_carry_out(archiver, store, target, remove))
                if not as_json:
                    show(False, outcomes[-1], _outcome_lines(outcomes[-1]))
    show(as_json, Added(results=tuple(outcomes)), _totals(outcomes))
    click.get_current_context().exit(1 if any(each.error for each in outcomes) else 0)


def _note_passed_over(host: Host, taken: set[str]) -> None:
    left = [(path, why) for path, why in archive_targets.passed_over(host) if path not in taken]
    if left:
        note("Passed over, unless you name them:", *(f"  {path}  {why}" for path, why in left))


def _carry_out(archiver: Archiver, store: ArchiveStore, target: Target, remove: bool) -> Outcome:
    record = None
    try:
        for old in store.records() if remove else ():
            if old.origin == target.path and os.path.lexists(old.remains):
                archiver.finish(old)
        if target.obstacle:
            raise GraveyardError(target.obstacle)
        if target.repo:
            record, stamps = archiver.archive(target.repo)
            if remove:
                archiver.remove(target.repo.path, record, stamps)
        elif target.archived:
            with open_verified(target.archived):
                record = target.archived
    except (OSError, GraveyardError) as error:
        return Outcome(path=target.path, archive=record, error=to_text(cause(error)))
    return Outcome(path=target.path, archive=record, removed=remove or not target.repo)


def _outcome_lines(outcome: Outcome) -> Iterator[str]:
    if record := outcome.archive:
        yield f"Archived {'and removed ' if outcome.removed else ''}{outcome.path}"
        yield f"  in {record.file} ({size(record.bytes)})"
        yield from (f"  without {line}" for line in _left_out(record))
    if outcome.error:
        yield f"Not {'removed' if record else 'archived'}: {outcome.path}"
        yield f"  {outcome.error}"


def _left_out(record: Record) -> Iterator[str]:
    if parts := sorted(record.left_out, key=lambda each: -each.bytes):
        yield f"{listing([each.path for each in parts])} ({size(sum(p.bytes for p in parts))})"


def _totals(outcomes: Sequence[Outcome]) -> Iterator[str]:
    if not outcomes:
        yield "The last run found nothing that is safe to archive."
    elif len(outcomes) > 1:
        yield f"{sum(not each.error for each in outcomes)} of {len(outcomes)} done."
    if any(each.removed for each in outcomes):
        yield "`graveyard archive restore NAME` brings one back."


@command.command("list")
@json_option
@click.pass_obj
def list_(host: Host, as_json: bool) -> None:
    """List the archives, newest first."""
    records = ArchiveStore(host.home).records()
    show(as_json, Listed(archives=tuple(records)), _list_lines(records))


def _list_lines(records: Sequence[Record]) -> Iterator[str]:
    if not records:
        yield "There are no archives. `graveyard archive add REPO` makes one."
    for record in records:
        verdict = f"pinned {record.pinned.verdict}" if record.pinned else record.verdict
        day = f"{record.archived_at.astimezone():%Y-%m-%d %H:%M}"
        yield f"{record.name}  {day}  {size(record.bytes)}  {verdict or 'not judged'}"
        yield f"  from {record.origin}"
        yield f"  in {record.file}{'' if os.path.exists(from_text(record.file)) else ' (missing)'}"
        if os.path.lexists(record.remains):
            yield f"  half deleted in {record.remains}: run `archive add --remove` on it again"


@command.command("restore")
@click.argument("name")
@click.option("--to", type=_FOLDER, metavar="DIR", help="The new folder. [default: where it was]")
@json_option
@click.pass_obj
def restore(host: Host, name: str, to: Path | None, as_json: bool) -> None:
    """Bring back the newest archive of NAME: a name, the old path, or a tar file's path."""
    record, progress = (
        _to_restore(ArchiveStore(host.home), name, has_target=to is not None),
        Progress(),
    )
    wanted = Path(os.path.abspath(to.expanduser())) if to else from_text(record.origin)  # noqa: PTH100
    target = real_path(wanted.parent) / wanted.name
    try:
        with progress.on(record.name):
            devices = [*map(to_text, unpacking.restore(record, target, progress))]
    except OSError as error:
        raise GraveyardError(
            f"{cause(error)} Nothing was restored, and the archive is untouched. Put that right, "
            "or choose another place with --to."
        ) from error
    lines = [f"Restored {to_text(target)}", f"  from {record.file}"]
    lines += [f"  without {line}, which its tools make again" for line in _left_out(record)]
    lines += [f"  without the devices {listing(devices)}, which tar can make"] if devices else []
    result = Restored(path=to_text(target), archive=record, devices_not_made=tuple(devices))
    show(as_json, result, lines)


def _to_restore(store: ArchiveStore, name: str, *, has_target: bool) -> Record:
    records, path = store.records(), real_path(name)
    if name.endswith(TAR) and os.path.isfile(path):
        record = read_beside(record_path(path))
        # A record from elsewhere does not get to choose where files are written.
        if not has_target and all(
            (each.sha256, each.origin) != (record.sha256, record.origin) for each in records
        ):
            raise UsageError(f"{path} was not made from this home folder. Name a folder with --to.")
        return record
    found = [each for each in records if to_text(name) == each.name or to_text(path) == each.origin]
    if not found:
        hint = did_you_mean(name, {each.name for each in records})
        raise GraveyardError(f"There is no archive of '{name}'. {hint}")
    if others := sorted({each.origin for each in found} - {found[0].origin}):
        note(f"Note: older archives of that name are of {listing(others)}. Give a path for those.")
    return found[0]
