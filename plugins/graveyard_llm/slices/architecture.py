"""For architecture: sizes, ties and names. No signature is sent, since that is source text."""

from collections import Counter

from graveyard.api import Case, Evidence, ExtractCandidate, listing, plural
from graveyard_llm.numbered_evidence import Entry, Section
from graveyard_llm.slices.common import overview, smells

_LARGEST = 6


def sections(case: Case) -> list[Section]:
    evidence, layout = case.evidence, case.evidence.facts.architecture
    if layout is None:
        return []
    folders = [
        f"{folder.path} ({plural(folder.files, 'file')}, {plural(folder.lines, 'line')})"
        for folder in sorted(layout.structure, key=lambda folder: -folder.lines)
    ]
    starts = [start.citation for start in layout.entry_points]
    shape = [
        Entry(f"Folders: {listing(folders, 6) or 'none'}", (evidence.cite(),)),
        Entry(
            f"Entry points: {listing([start.label for start in starts]) or 'none found'}",
            tuple(starts[:2]) or (evidence.cite(),),
        ),
    ]
    pieces = [_piece(evidence, each) for each in layout.extract_candidates[:3]]
    return [
        overview(case),
        smells(evidence, "architecture"),
        Section("Layout", shape),
        Section("Largest files", _largest(evidence, layout.imports)),
        Section("Pieces that could stand alone", pieces),
    ]


def _largest(evidence: Evidence, imports: dict[str, tuple[str, ...]]) -> list[Entry]:
    sources = [file for file in evidence.files if file.role == "source"]
    total = sum(file.lines for file in sources) or 1
    importers = Counter(target for targets in imports.values() for target in targets)
    fixes = {f.path: f.fixes for f in evidence.facts.git.churn} if evidence.facts.git else {}
    entries = []
    for file in sorted(sources, key=lambda file: (-file.lines, file.path))[:_LARGEST]:
        parts = [
            f"{plural(file.lines, 'line')} ({file.lines / total:.0%} of the source)",
            file.complexity and f"complexity {file.complexity}",
            importers[file.path] and f"imported by {importers[file.path]}",
            fixes.get(file.path) and plural(fixes[file.path], "fix", "fixes"),
        ]
        text = ", ".join(str(part) for part in parts if part)
        entries.append(Entry(f"{file.path}: {text}", (evidence.cite(file.path),)))
    return entries


def _piece(evidence: Evidence, piece: ExtractCandidate) -> Entry:
    text = (
        f"{piece.path}: {plural(piece.lines, 'line')}, {plural(len(piece.tests), 'test file')}, "
        f"{plural(len(piece.ties), 'import')} of the rest; offers {listing(piece.public_names, 5)}"
    )
    return Entry(text, tuple(map(evidence.cite, piece.files[:2] or (piece.path,))))
