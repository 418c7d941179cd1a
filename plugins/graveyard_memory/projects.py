"""Every memory folder, how long it has lain untouched, and its project's verdict."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from graveyard.api import Category, Confidence, GraveyardError, Host, Model, VerdictName
from graveyard_memory import locate
from graveyard_memory.folder import Folder
from graveyard_memory.sharing import places_by_folder, projects_of
from graveyard_memory.timestamps import MOST_DAYS, Timestamp, days_ago, latest
from graveyard_memory.transcripts import Usage


class LastVerdict(Model):
    verdict: VerdictName
    confidence: Confidence
    as_of: str
    category: Category = "product"
    in_progress: bool = False
    label: SkipJsonSchema[str] = Field(default="", exclude=True)


class Sharer(Model):
    cwd: str
    verdict: LastVerdict | None


class ProjectRow(Model):
    project_key: str
    cwd: str | None
    memory_dir: str
    entry_count: int
    total_bytes: int
    last_read_at: Timestamp | None
    last_touched_at: Timestamp
    days_since_touch: int
    cold: bool
    last_session_at: Timestamp | None
    verdict: LastVerdict | None
    shared_by: tuple[Sharer, ...] = ()
    """Every project of the folder, if there are several."""


class ProjectsReport(Model):
    projects: tuple[ProjectRow, ...]
    notes: tuple[str, ...]


def sweep(host: Host, claude_dir: Path, cold_days: int) -> ProjectsReport:
    """Cold means that nothing wrote to it, read from it or loaded its index."""
    since = days_ago(cold_days, least=0)
    folders, notes = _folders(claude_dir)
    usage = Usage(claude_dir, folders, days_ago(MOST_DAYS))
    notes += [f"The transcript {path} could not be read." for path in usage.unreadable]
    known = places_by_folder(claude_dir)
    scanned = _scanned_paths(host) if any(not f.place.project for f in folders) else {}
    by_path: dict[Path, list[Folder]] = defaultdict(list)
    for folder in folders:
        by_path[folder.real_path].append(folder)
    rows = []
    for path, alike in by_path.items():
        places = [*(folder.place for folder in alike), *known.get(path, ())]
        for place in [place for place in places if not place.project]:
            places += [replace(place, project=each) for each in scanned.get(place.key, ())]
        rows.append(_row(host, alike[0], places, usage, since))
    rows.sort(key=lambda row: (not row.cold, -row.days_since_touch, row.project_key))
    return ProjectsReport(projects=tuple(rows), notes=tuple(notes))


def _folders(claude_dir: Path) -> tuple[list[Folder], list[str]]:
    folders, notes = [], []
    for key in locate.project_keys(claude_dir):
        try:
            place = locate.place_of(claude_dir, key, locate.project_path(claude_dir, key))
            # Moving the memory with autoMemoryDirectory strands what was in the usual place.
            usual = replace(place, memory_dir=locate.usual_memory_dir(claude_dir, key))
            found = [Folder(place) for place in dict.fromkeys((place, usual))]
        except (OSError, GraveyardError) as error:
            notes.append(f"{key} was skipped: {error}")
        else:
            folders += [folder for folder in found if folder.entries or folder.index_path.is_file()]
    return folders, notes


def _scanned_paths(host: Host) -> dict[str, list[Path]]:
    """By key. For a project that is deleted, with its logs, a saved run is the last witness."""
    paths: list[str] = []
    for run in host.runs():
        with suppress(GraveyardError):  # `last_verdict` passes over a damaged run too.
            paths += [verdict.path for verdict in host.run(run).report.verdicts]
    by_key = defaultdict(list)
    for path in dict.fromkeys(paths):
        by_key[locate.encode(path)].append(Path(path))
    return by_key


def _row(
    host: Host, folder: Folder, places: list[locate.Place], usage: Usage, since: datetime
) -> ProjectRow:
    index = [folder.index_path.stat()] if folder.index_path.is_file() else []
    touched = max(
        [entry.touched for entry in folder.entries.values()]
        + [datetime.fromtimestamp(status.st_mtime, UTC) for status in index]
    )
    read = latest(*(tally.last_use for tally in usage.tallies[folder].values()))
    session = latest(*(span.last for place in places for span in usage.spans_of(place)))
    projects = projects_of(places)
    project = folder.place.project or next(iter(projects), None)
    sharers = projects if len(projects) > 1 else []
    return ProjectRow(
        project_key=folder.place.key,
        cwd=str(project) if project else None,
        memory_dir=str(folder.path),
        entry_count=len(folder.entries),
        total_bytes=sum(len(entry.data) for entry in folder.entries.values())
        + sum(status.st_size for status in index),
        last_read_at=read,
        last_touched_at=touched,
        days_since_touch=max(0, (datetime.now(UTC) - touched).days),
        cold=all(when < since for when in (touched, read, session) if when),
        last_session_at=session,
        verdict=_verdict(host, project) if project else None,
        shared_by=tuple(Sharer(cwd=str(each), verdict=_verdict(host, each)) for each in sharers),
    )


def _verdict(host: Host, project: Path) -> LastVerdict | None:
    found = host.last_verdict(str(project))
    if found is None:
        return None
    run, verdict = found
    as_of = run.report.as_of.isoformat()
    return LastVerdict(
        verdict=verdict.verdict,
        confidence=verdict.confidence,
        as_of=as_of,
        category=verdict.category,
        in_progress=verdict.in_progress,
        label=verdict.label,
    )
