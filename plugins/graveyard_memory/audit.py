"""Which entries are in use."""

from collections.abc import Collection
from datetime import UTC, datetime

from pydantic import Field

from graveyard.api import Model
from graveyard_memory.coverage import Coverage
from graveyard_memory.index import MOST_LINES
from graveyard_memory.plan import plan_prune
from graveyard_memory.records import Means
from graveyard_memory.survey import Category, Survey
from graveyard_memory.timestamps import Timestamp


class Summary(Model):
    indexed_entries: int
    on_disk_entries: int
    total_reads: int
    successful_reads: int
    errored_reads: int
    orphans: int = Field(description="On disk, not indexed, not read: in no bucket.")
    broken_pointers: int = Field(description="Indexed, not on disk, no failed read: in no bucket.")


class Row(Model):
    entry: str
    category: Category
    in_index: bool
    file_exists: bool
    pointer_line: int | None
    successful_reads: int
    errored_reads: int
    last_read_at: Timestamp | None
    below_cutoff: bool
    used_by: dict[Means, int]
    kept_because: str | None = Field(description="Why a prune would leave it alone.")


class AuditReport(Model):
    generated_at: Timestamp
    window_days: int
    project_key: str
    memory_dir: str
    summary: Summary
    rows: tuple[Row, ...]
    coverage: Coverage
    notes: tuple[str, ...]


def audit(
    survey: Survey, only: Collection[Category] = (), most_lines: int = MOST_LINES
) -> AuditReport:
    folder = survey.folder
    kept = {item.basename: item.why for item in plan_prune(survey).kept}
    cutoff = folder.index.cutoff(most_lines)
    rows = []
    for name, state in survey.states.items():
        if state == "orphan" or state == "broken-pointer" or (only and state not in only):
            continue
        tally, line = survey.tallies[name], min(folder.lines_of.get(name, ()), default=None)
        rows.append(
            Row(
                entry=name,
                category=state,
                in_index=line is not None,
                file_exists=name in folder.entries,
                pointer_line=line,
                successful_reads=tally.uses.total(),
                errored_reads=tally.failures,
                last_read_at=tally.last_use,
                below_cutoff=bool(cutoff and line and line >= cutoff.line),
                used_by=dict(sorted(tally.uses.items())),
                kept_because=kept.get(name),
            )
        )
    return AuditReport(
        generated_at=datetime.now(UTC),
        window_days=survey.days,
        project_key=folder.place.key,
        memory_dir=str(folder.path),
        summary=_summary(survey),
        rows=tuple(rows),
        coverage=survey.coverage,
        notes=tuple(survey.notes),
    )


def _summary(survey: Survey) -> Summary:
    used = sum(tally.uses.total() for tally in survey.tallies.values())
    failed = sum(tally.failures for tally in survey.tallies.values())
    states = list(survey.states.values())
    return Summary(
        indexed_entries=len(survey.folder.lines_of),
        on_disk_entries=len(survey.folder.entries),
        total_reads=used + failed,
        successful_reads=used,
        errored_reads=failed,
        orphans=states.count("orphan"),
        broken_pointers=states.count("broken-pointer"),
    )
