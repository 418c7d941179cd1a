"""The evidence on one repository's sheet, as data. It is the bulk of the page, and few sheets are
ever opened, so the browser draws it when one is."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from graveyard.api import Citation, Evidence, plural, printable, shell_word
from graveyard_reports.code_spans import split_spans
from graveyard_reports.entry import Entry
from graveyard_reports.remarks import unparsed

MOST_TILES = 150
MOST_IN_A_GROUP = 200
_MOST_PROBLEMS = 25

Place = tuple[str | None, int | None, str | None]
"""A citation's path, line and commit. The audited commit is left out."""
Line = tuple[list[str], list[Place]]
"""Text and code by turns, and then the citations."""


class Tile(NamedTuple):
    path: str
    lines: int
    complexity: int | None
    kind: str
    code_lines: int | None
    """For a god file, the size that its smell gives it."""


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
        "forges": [
            forge._asdict() | {"lacks": [commit[:12] for commit in forge.lacks]}
            for forge in entry.forges
        ],
        "evidence": evidence
        and {
            "files": len(evidence.files),
            "commits": [
                _quoted(entry, f"{last.date} · {last.subject}", [Citation(commit=last.commit)])
                for last in (entry.git.recent[:5] if entry.git else ())
            ],
            "tiles": _tiles(evidence),
            "claims": list(_claims(entry, evidence)),
            "smells": list(_smells(entry)),
            "notRead": [_line(entry, text) for text in _not_read(entry, evidence)],
        },
    }


def _tiles(evidence: Evidence) -> list[Tile]:
    """Every god file, and the largest of the other files."""
    gods = {
        smell.citations[0].path: int(smell.number("lines"))
        for smell in evidence.smells
        if smell.rule.endswith("/god-file") and smell.citations
    }
    files = sorted(evidence.files, key=lambda file: (file.path not in gods, -file.lines))
    return [
        Tile(
            printable(file.path),
            file.lines,
            file.complexity,
            "god" if file.path in gods else file.role,
            gods.get(file.path) or None,
        )
        for file in files[:MOST_TILES]
        if file.lines
    ]


def _line(entry: Entry, text: str, citations: Sequence[Citation] = ()) -> Line:
    return list(map(printable, split_spans(text, entry.names))), _places(entry, citations)


def _quoted(entry: Entry, text: str, citations: Sequence[Citation]) -> Line:
    """For the repository's own words, in which nothing is code of ours."""
    return [printable(text)], _places(entry, citations)


def _places(entry: Entry, citations: Sequence[Citation]) -> list[Place]:
    audited = entry.verdict.commit
    return [
        (c.path and printable(c.path), c.line, None if c.commit == audited else c.commit)
        for c in citations[:3]
    ]


def _claims(entry: Entry, evidence: Evidence) -> Iterator[Group]:
    claims = evidence.facts.intent.claims if evidence.facts.intent else ()
    for status in ("contradicted", "supported", "unverifiable"):
        if group := [claim for claim in claims if claim.status == status]:
            items = [
                (_quoted(entry, c.text, [c.citation]), _line(entry, c.explanation, c.evidence))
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
    for problem in entry.gaps[:_MOST_PROBLEMS]:
        yield f"{problem.path or problem.source}: {problem.message}"
    if more := len(entry.gaps[_MOST_PROBLEMS:]):
        yield f"{plural(more, 'more problem')} like those"
    for unread in unparsed(entry):
        yield f"{unread}, counted but not parsed"
    for group in coverage.left_out:
        example = f"such as `{group.example}`" if group.files > 1 else f"`{group.example}`"
        yield f"{plural(group.files, 'file')}: {group.reason}, {example}"
    if coverage.left_out:
        name = entry.name if entry.name == entry.verdict.repo else entry.verdict.path
        yield f"`graveyard explain {shell_word(name, 'REPO')} --files` names them all"
    if coverage.silenced_smells:
        yield f"{plural(coverage.silenced_smells, 'smell')} that you silenced"
    if coverage.held_back:
        yield f"{coverage.held_back_words}, which `graveyard check --all` lists"
