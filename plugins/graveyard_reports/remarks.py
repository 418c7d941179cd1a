"""What both the brief and the dashboard say beside a verdict, in words."""

from collections.abc import Iterator
from typing import NamedTuple

from graveyard.api import ExtractCandidate, listing, plural
from graveyard_reports.entry import Entry, shorten
from graveyard_reports.github import on_github

_STANDINGS = {
    "ahead": "is a later version of this project",
    "behind": "is an earlier version of this project",
    "same": "is a copy of this project",
    "diverged": "began as this project and went its own way",
}


class Note(NamedTuple):
    label: str
    text: str


def notes(entry: Entry) -> list[Note]:
    """Whatever qualifies the verdict."""
    return [*_context(entry), *_caveats(entry)]


def _context(entry: Entry) -> Iterator[Note]:
    cited = {place for reason in entry.reasons for place in reason.citations}
    # In a run of an earlier release, the credentials are not among the reasons.
    if entry.evidence and any(s.citations[0] not in cited for s in entry.evidence.credentials):
        yield Note("Secrets", f"Revoke what is committed at {entry.leaks}.")
    if entry.evidence and (branch := entry.evidence.profile.judged_branch):
        yield Note("Branch", f"Judged on {branch}, which holds the work.")
    if entry.verdict.github:
        yield Note("GitHub", on_github(entry.verdict.github))
    relatives = entry.verdict.relatives
    for standing, words in _STANDINGS.items():
        paths = [shorten(r.path, entry.scanned_path) for r in relatives if r.standing == standing]
        if paths:
            each = "Each of " if len(paths) > 1 else ""
            label = "Successor" if standing == "ahead" else "Copy"
            yield Note(label, f"{each}{listing(paths)} {words}.")


def _caveats(entry: Entry) -> Iterator[Note]:
    verdict = entry.verdict
    if verdict.self_verify_state == "challenged" or verdict.original_verdict:
        first = verdict.original_verdict
        was = f"The verdict was {first} until it was checked. " if first else ""
        yield Note("Challenged", was + verdict.self_verify_notes)
    if verdict.offline_verdict != verdict.verdict:
        yield Note(
            "Second opinion",
            f"The {verdict.engine} engine says {verdict.verdict}; "
            f"the offline rules say {verdict.offline_verdict}.",
        )
    if verdict.engine_note:
        yield Note("Engine", verdict.engine_note)


def unparsed(entry: Entry) -> list[str]:
    """The owner's own code that no parser got through."""
    return [
        f"{plural(language.unread_lines, 'line')} of {language.language}"
        for language in (entry.evidence.coverage.languages if entry.evidence else ())
        if language.unread_lines
    ]


def not_read(entry: Entry) -> str:
    """What might be missed: unparsed code, and code that was not counted as the owner's."""
    groups = [
        group
        for group in (entry.evidence.coverage.left_out if entry.evidence else ())
        if group.role in ("vendored", "generated", "scaffold") and group.reason != "lock file"
    ]
    parts = [listing(unparsed(entry))] if unparsed(entry) else []
    if files := sum(group.files for group in groups):
        reasons = listing([group.reason for group in groups], 2)
        parts.append(f"{plural(files, 'file')} of borrowed or generated code ({reasons})")
    if entry.gaps:
        places = dict.fromkeys(problem.path or "some of it" for problem in entry.gaps)
        parts.append(f"{listing(list(places), 2)} (see Problems)")
    return "; ".join(parts)


def piece_words(piece: ExtractCandidate) -> str:
    """What a piece offers, and what holds it back."""
    names, tests = ([f"`{name}`" for name in names] for names in (piece.public_names, piece.tests))
    parts = (
        plural(piece.lines, "line") if piece.lines else "",
        f"offers {listing(names)}" if names else "",
        f"tested in {listing(tests, 1)}" if tests else "",
        f"needs {listing([f'`{path}`' for path in piece.needs], 2)}" if piece.needs else "",
        f"{plural(len(piece.ties), 'tie')} to cut" if piece.ties and not piece.needs else "",
    )
    return "; ".join(filter(None, parts))
