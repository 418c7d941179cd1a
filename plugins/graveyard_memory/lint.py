"""Five checks of a memory folder that need no transcripts."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Literal

from pydantic import Field

from graveyard.api import Model
from graveyard_memory.folder import Folder, Pointer
from graveyard_memory.index import MOST_LINES
from graveyard_memory.timestamps import Timestamp, days_ago, latest, parse_timestamp

MOST_TOKENS = 5000
_SAMPLE = 5
_DATE = re.compile(r"(?<!\d)(?:19|20)\d\d-\d\d-\d\d(?!\d)")


class PointerAt(Model):
    line: int
    title: str
    target: str


class Orphan(Model):
    basename: str
    bytes: int


class Budget(Model):
    total: int
    visible: int
    cut_off: int
    cutoff: int
    sample: tuple[PointerAt, ...]
    limit: Literal["lines", "characters"] = Field(description="The one that is reached first.")
    first_hidden_line: int


class Size(Model):
    tokens: int
    threshold: int = MOST_TOKENS
    over: bool
    estimate: bool = True


class Stale(Model):
    basename: str
    last_date: str
    days_ago: int


class Finding(Model):
    check: str
    severity: Literal["error", "warning", "info"]
    details: tuple[PointerAt | Orphan | Stale, ...] | Budget | Size


class LintSummary(Model):
    errors: int
    warnings: int
    ok: bool


class LintReport(Model):
    generated_at: Timestamp
    memory_dir: str
    findings: tuple[Finding, ...]
    summary: LintSummary
    notes: tuple[str, ...]


def lint(folder: Folder, stale_days: int, most_lines: int = MOST_LINES) -> LintReport:
    findings = tuple(_findings(folder, stale_days, most_lines))
    severities = [finding.severity for finding in findings]
    errors, warnings = severities.count("error"), severities.count("warning")
    return LintReport(
        generated_at=datetime.now(UTC),
        memory_dir=str(folder.path),
        findings=findings,
        summary=LintSummary(errors=errors, warnings=warnings, ok=not (errors or warnings)),
        notes=tuple(folder.notes),
    )


def _findings(folder: Folder, stale_days: int, most_lines: int) -> Iterator[Finding]:
    if broken := tuple(_at(pointer) for pointer in folder.pointers if pointer.is_broken):
        yield Finding(check="broken-pointers", severity="error", details=broken)
    if orphans := tuple(
        Orphan(basename=name, bytes=len(entry.data))
        for name, entry in folder.entries.items()
        if name not in folder.lines_of
    ):
        yield Finding(check="orphans", severity="warning", details=orphans)
    if budget := _budget(folder, most_lines):
        yield Finding(check="truncation-budget", severity="warning", details=budget)
    tokens = folder.index.estimate_tokens()
    size = Size(tokens=tokens, over=tokens > MOST_TOKENS)
    yield Finding(check="index-size", severity="warning" if size.over else "info", details=size)
    if stale := tuple(_stale(folder, days_ago(stale_days, least=0))):
        yield Finding(check="stale-dated", severity="warning", details=stale)


def _at(pointer: Pointer) -> PointerAt:
    return PointerAt(line=pointer.line, title=pointer.title, target=pointer.target)


def _budget(folder: Folder, most_lines: int) -> Budget | None:
    cutoff = folder.index.cutoff(most_lines)
    if cutoff is None:
        return None
    hidden = [pointer for pointer in folder.pointers if pointer.line >= cutoff.line]
    return Budget(
        total=len(folder.pointers),
        visible=len(folder.pointers) - len(hidden),
        cut_off=len(hidden),
        cutoff=most_lines,
        sample=tuple(map(_at, hidden[:_SAMPLE])),
        limit=cutoff.limit,
        first_hidden_line=cutoff.line,
    )


def _stale(folder: Folder, since: datetime) -> Iterator[Stale]:
    for entry in folder.entries.values():
        newest = latest(*map(parse_timestamp, _DATE.findall(entry.text)))
        if "project" in entry.types and newest and newest.date() < since.date():
            age = (datetime.now(UTC) - newest).days
            yield Stale(basename=entry.name, last_date=newest.date().isoformat(), days_ago=age)
