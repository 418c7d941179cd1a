"""The evidence that one repository's sheet shows, cut to what a page can hold."""

from typing import Any, NamedTuple

from graveyard.api import IntentFacts, printable
from graveyard_reports.entry import Entry

MOST_TILES = 150


class Tile(NamedTuple):
    path: str
    lines: int
    complexity: int | None
    kind: str


def sheet_data(entry: Entry) -> dict[str, Any]:
    """What the scripts need, to link citations and to draw the map of files."""
    return {
        "path": entry.verdict.path,
        "commit": entry.verdict.commit,
        "forge": entry.forge._asdict() if entry.forge else None,
        "tiles": _tiles(entry),
        "files": len(entry.evidence.files) if entry.evidence else 0,
    }


def _tiles(entry: Entry) -> list[Tile]:
    """Every god file, and the largest of the other files."""
    gods = {
        smell.citations[0].path
        for smell in entry.smells
        if smell.rule.endswith("/god-file") and smell.citations
    }
    files = [file for file in entry.evidence.files if file.lines] if entry.evidence else []
    files.sort(key=lambda file: (file.path not in gods, -file.lines))
    return [
        Tile(printable(f.path), f.lines, f.complexity, "god" if f.path in gods else f.role)
        for f in files[:MOST_TILES]
    ]


def claims(entry: Entry) -> dict[str, list[IntentFacts.Claim]]:
    """By status, with what the code contradicts first."""
    intent = entry.evidence.facts.intent if entry.evidence else None
    groups = {
        status: [claim for claim in intent.claims if claim.status == status] if intent else []
        for status in ("contradicted", "supported", "unverifiable")
    }
    return {status: group for status, group in groups.items() if group}
