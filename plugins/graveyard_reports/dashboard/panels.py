"""The evidence on one repository's sheet, as data. It is the bulk of the page, and few sheets are
ever opened, so the browser draws it when one is."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from graveyard.api import Citation, Evidence, plural, printable
from graveyard_reports.entry import Entry
from graveyard_reports.remarks import unparsed

MOST_TILES = 150
MOST_IN_A_GROUP = 25

Place = tuple[str | None, int | None, str | None]
"""A citation's path, line and commit. The audited commit is left out."""
Line = tuple[str, list[Place]]


class Tile(NamedTuple):
    path: str
    lines: int
    complexity: int | None
    kind: str


class Group(NamedTuple):
    """Each item is a line, and may have a second that explains it."""

    title: str
    tone: str
    total: int
    items: list[tuple[Line, Line]]


def sheet_data(entry: Entry) -> dict[str, Any]:
    verdict, evidence = entry.verdict, entry.evidence
    return {
        "path": verdict.path,
        "commit": verdict.commit,
        "isPushed": not verdict.unsaved_work.unpushed,
        "forge": entry.forge and entry.forge._asdict(),
        "evidence": evidence
        and {
            "files": len(evidence.files),
            "commits": [
                _line(entry, f"{last.date} · {last.subject}", [Citation(commit=last.commit)])
                for last in (entry.git.recent[:5] if entry.git else ())
            ],
            "tiles": _tiles(evidence),
            "claims": list(_claims(entry, evidence)),
            "smells": list(_smells(entry)),
            "notRead": list(map(printable, _not_read(entry, evidence))),
        },
    }


def _tiles(evidence: Evidence) -> list[Tile]:
    """Every god file, and the largest of the other files."""
    gods = {
        smell.citations[0].path
        for smell in evidence.smells
        if smell.rule.endswith("/god-file") and smell.citations
    }
    files = sorted(evidence.files, key=lambda file: (file.path not in gods, -file.lines))
    return [
        Tile(printable(f.path), f.lines, f.complexity, "god" if f.path in gods else f.role)
        for f in files[:MOST_TILES]
        if f.lines
    ]


def _line(entry: Entry, text: str, citations: Sequence[Citation] = ()) -> Line:
    audited = entry.verdict.commit
    return printable(text), [
        (c.path and printable(c.path), c.line, None if c.commit == audited else c.commit)
        for c in citations[:3]
    ]


def _claims(entry: Entry, evidence: Evidence) -> Iterator[Group]:
    claims = evidence.facts.intent.claims if evidence.facts.intent else ()
    for status in ("contradicted", "supported", "unverifiable"):
        if group := [claim for claim in claims if claim.status == status]:
            items = [
                (_line(entry, c.text, [c.citation]), _line(entry, c.explanation, c.evidence))
                for c in group[:MOST_IN_A_GROUP]
            ]
            yield Group(status.capitalize(), status, len(group), items)


def _smells(entry: Entry) -> Iterator[Group]:
    for rule, group in entry.smells_by_rule.items():
        items, advised = [], set()
        for smell in group[:MOST_IN_A_GROUP]:
            advice = "" if smell.fix in advised else smell.fix
            advised.add(advice)
            items.append((_line(entry, smell.message, smell.citations), _line(entry, advice)))
        yield Group(rule, group[0].severity, len(group), items)


def _not_read(entry: Entry, evidence: Evidence) -> Iterator[str]:
    coverage = evidence.coverage
    for problem in entry.gaps[:MOST_IN_A_GROUP]:
        yield f"{problem.path or problem.source}: {problem.message}"
    if more := len(entry.gaps[MOST_IN_A_GROUP:]):
        yield f"{plural(more, 'more problem')} like those"
    for unread in unparsed(entry):
        yield f"{unread}, counted but not parsed"
    for group in coverage.left_out:
        example = f"such as `{group.example}`" if group.files > 1 else f"`{group.example}`"
        yield f"{plural(group.files, 'file')}: {group.reason}, {example}"
    if coverage.silenced_smells:
        yield f"{plural(coverage.silenced_smells, 'smell')} that you silenced"
