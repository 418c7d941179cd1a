"""The reports as lines for a terminal."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

import click
from rich.cells import cell_len

from graveyard.api import listing, plural, printable
from graveyard_memory.audit import AuditReport, Row
from graveyard_memory.coverage import Coverage
from graveyard_memory.index import INDEX, MOST_CHARACTERS
from graveyard_memory.lint import Budget, Finding, LintReport, Orphan, PointerAt, Size, Stale
from graveyard_memory.plan import PruneReport, Removal
from graveyard_memory.projects import LastVerdict, ProjectRow, ProjectsReport
from graveyard_memory.restore import RestoreReport

_BUCKETS = {
    "active": ("Active", "indexed and used", "green"),
    "dead": ("Dead", "indexed, and not used in the window", "red"),
    "unproven": ("Unread but kept", "a prune leaves these alone", "blue"),
    "missing": ("Missing", "used, but not in the index", "yellow"),
    "hallucinated": ("Hallucinated", "asked for, but not on disk", "magenta"),
}
_COLOURS = {"error": "red", "warning": "yellow", "info": "blue"}
_INDEX_OUTCOMES = {
    "exact": "is back as it was, byte for byte.",
    "merged": "was edited after the prune. The edits are kept, and the pruned lines are back.",
    "unchanged": "needed no change.",
}


def audit(report: AuditReport) -> Iterator[str]:
    summary = report.summary
    yield printable(report.memory_dir)
    yield f"{summary.indexed_entries:,} indexed, {summary.on_disk_entries:,} on disk."
    yield from _coverage(report.coverage, report.window_days)
    for bucket, (title, meaning, colour) in _BUCKETS.items():
        rows = [row for row in report.rows if _bucket(row) == bucket]
        cells = [(row.entry, _place(row.pointer_line), _remarks(row)) for row in rows]
        yield from _section(f"{title} ({len(rows):,}): {meaning}", colour, cells)
    if others := _counts(
        (summary.orphans, "orphan file"), (summary.broken_pointers, "broken pointer")
    ):
        yield f"\nAlso {others}: see `graveyard memory lint`."
    if any(_bucket(row) == "dead" for row in report.rows):
        yield "\n`graveyard memory prune` shows what can be removed."


def _bucket(row: Row) -> str:
    return "unproven" if row.category == "dead" and row.kept_because else row.category


def _remarks(row: Row) -> str:
    remarks = ["below the cutoff, so never loaded"] if row.below_cutoff else []
    if row.last_read_at:
        uses = plural(row.successful_reads, "use")
        remarks.append(f"{uses} ({', '.join(row.used_by)}), last on {row.last_read_at:%Y-%m-%d}")
    if row.errored_reads:
        remarks.append(plural(row.errored_reads, "failed read"))
    return "; ".join(filter(None, [*remarks, row.kept_because]))


def _coverage(coverage: Coverage, window: int) -> Iterator[str]:
    if coverage.sessions:
        yield (
            f"The last {plural(window, 'day')} had {coverage.had},"
            f" from {coverage.first_at:%Y-%m-%d} to {coverage.last_at:%Y-%m-%d}."
        )
    else:
        yield f"No transcripts cover the last {plural(window, 'day')}, so nothing is proven dead."
    if skipped := _counts(
        (coverage.skipped.damaged_lines, "damaged line"),
        (coverage.skipped.oversized_lines, "oversized line"),
        (coverage.skipped.unknown_records, "unknown record"),
        (len(coverage.skipped.unreadable_files), "unreadable file"),
    ):
        yield f"Skipped {skipped}."


def lint(report: LintReport) -> Iterator[str]:
    yield printable(report.memory_dir)
    for finding in report.findings:
        title = f"{finding.severity}: {finding.check}"
        yield from _section(title, _COLOURS[finding.severity], list(_details(finding)))
    summary = report.summary
    yield f"\n{plural(summary.errors, 'error')}, {plural(summary.warnings, 'warning')}."


def _details(finding: Finding) -> Iterator[tuple[str, ...]]:
    details = finding.details
    for item in details if isinstance(details, tuple) else [details]:
        match item:
            case PointerAt():
                yield _place(item.line), f"{item.target} does not exist"
            case Orphan():
                yield item.basename, f"{plural(item.bytes, 'byte')}, not in the index"
            case Stale():
                yield item.basename, f"newest date {item.last_date}, {item.days_ago:,} days ago"
            case Size():
                tokens = plural(item.tokens, "token")
                yield (f"An estimated {tokens}; the warning is above {item.threshold:,}.",)
            case Budget():
                most = item.cutoff if item.limit == "lines" else MOST_CHARACTERS
                yield (
                    f"Loading stops at {most:,} {item.limit}, before"
                    f" {_place(item.first_hidden_line)}. That hides {item.cut_off:,} of"
                    f" {plural(item.total, 'pointer')}.",
                )
                yield from ((f"{_place(at.line)}  {at.target}",) for at in item.sample)


def prune(report: PruneReport) -> Iterator[str]:
    yield printable(report.memory_dir)
    yield from _coverage(report.coverage, report.window_days)
    failed = {failure.basename: failure.error for failure in report.failed}
    cells = [(r.basename, r.reason, _parts(r)) for r in report.plan if r.basename not in failed]
    yield from _section("Removed" if report.applied else "Would remove", "red", cells)
    texts = (zip(r.pointer_lines, r.pointer_texts, strict=True) for r in report.plan)
    lines = [(_place(line), text) for line, text in sorted(set(chain.from_iterable(texts)))]
    yield from _section("Lines removed" if report.applied else "Lines that would go", "red", lines)
    yield from _section("Unindexed, but could not be removed", "yellow", list(failed.items()))
    yield from _section("Kept", "blue", [(kept.basename, kept.why) for kept in report.kept])
    if report.backup_dir:
        yield f"\nThe backup is {printable(report.backup_dir)}."
        name = Path(report.backup_dir).name
        yield f"To undo, run for this project: graveyard memory restore {name}"
    elif report.plan:
        yield "\nNothing was changed. Add --apply to back these up and remove them."
    else:
        yield "\nNothing to prune."


def _parts(removal: Removal) -> str:
    file = ["the file"] if removal.file_exists else []
    return listing([*file, *map(_place, removal.pointer_lines)], most=4)


def restore(report: RestoreReport) -> Iterator[str]:
    yield f"From {printable(report.backup_dir)}"
    yield from _section("Restored", "green", [(name,) for name in report.restored_files])
    yield from _section("Not restored", "red", [(f.basename, f.error) for f in report.failed])
    yield f"\n{INDEX} {_INDEX_OUTCOMES[report.index]}"
    if report.failed:
        yield "To finish, move aside what is in the way and run restore again."


def projects(report: ProjectsReport) -> Iterator[str]:
    cold = [row for row in report.projects if row.cold]
    warm = [row for row in report.projects if not row.cold]
    yield f"{plural(len(report.projects), 'memory folder')}, {len(cold):,} cold."
    yield from _section("Cold", "blue", [line for row in cold for line in _project(row)])
    yield from _section("In use", "green", [line for row in warm for line in _project(row)])


def _project(row: ProjectRow) -> Iterator[tuple[str, ...]]:
    first, *others = row.shared_by or (row,)
    yield (
        first.cwd or row.project_key,
        plural(row.entry_count, "entry", "entries"),
        plural(row.total_bytes, "byte"),
        f"written {row.last_touched_at:%Y-%m-%d}",
        f"read {row.last_read_at:%Y-%m-%d}" if row.last_read_at else "no read logged",
        _verdict(first.verdict),
    )
    for other in others:
        yield f"  and {other.cwd}", "the same folder", "", "", "", _verdict(other.verdict)


def _verdict(last: LastVerdict | None) -> str:
    if last is None:
        return ""
    return f"{last.label} as of {last.as_of}"


def _place(line: int | None) -> str:
    return f"{INDEX}:{line}" if line else ""


def _counts(*counts: tuple[int, str]) -> str:
    return listing([plural(count, noun) for count, noun in counts if count], most=len(counts))


def _section(title: str, colour: str, rows: Sequence[Iterable[str]]) -> Iterator[str]:
    """A heading over aligned columns, never wrapped or cut, or nothing if there are no rows."""
    if rows:
        yield "\n" + click.style(title, fg=colour, bold=True)
    table = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    for row in table:
        cells = zip(row, widths, strict=True)
        yield "".join(f"  {cell}{' ' * (w - cell_len(cell))}" for cell, w in cells if w).rstrip()
