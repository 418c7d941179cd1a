"""The words that set work leaves about, where no one sentence says what it is."""

import re
from collections.abc import Iterator
from itertools import islice
from math import prod
from typing import Any, NamedTuple

from graveyard.api import Citation, IntentFacts, Project, listing, quote
from graveyard_category.facts import Trace, TraceKind
from graveyard_category.knowledge import expression, load

SET_WORK = IntentFacts.Declaration.FIRM
"""A README that calls it a tutorial less surely than this has only given a motive."""
_DOCUMENT = 12_000
_ASIDE = 0.5
_HEADER = 900
_HEADERS_READ = 20
_FRONT_PAGES_READ = 4
_FRONT_PAGE = re.compile(
    r"(?i)^(?:docs?/(?:\w+/)?(?:index|intro\w*|about)|[^./][^/]*/readme)\.\w+$"
)
_SUBJECTS_READ = 200
# A block that a header cuts short counts to the end.
_COMMENT = re.compile(
    r"""(?ms)^[ \t]*(?:("{3}|'{3}).*?(?:\1|\Z)|/\*.*?(?:\*/|\Z)|(?://|--|;|%|<!--"""
    r"|#(?!pragma|include|define|if|region))[^\n]*)"
)


class _Text(NamedTuple):
    words: str
    path: str | None = None
    commit: str | None = None
    is_document: bool = False


class _Hit(NamedTuple):
    strength: float
    words: str
    place: Citation


def find_cues(project: Project) -> dict[TraceKind, Trace]:
    """Each kind of cue counts once, and each further kind adds less."""
    table = load("cues")
    paths = (file.path.rpartition("/")[2].lower() for file in project.own_files)
    is_about_teaching = sum(bool(expression(table["topic"]).search(path)) for path in paths) > 1
    cues = [cue for cue in table["cues"] if not (is_about_teaching and cue.get("is_topic"))]
    said = project.facts.intent.declared("tutorial") if project.facts.intent else None
    # That sentence is a sign of its own, and must not count twice.
    counted = said.citation if said and said.certainty >= SET_WORK else None
    found: dict[TraceKind, list[_Hit]] = {}
    texts = list(_texts(project))
    for cue in cues:
        # In a commit or a source file, a motive or an instruction is about that part alone.
        needs_document = "trace" in cue or cue.get("is_task_sheet")
        hits = (_search(project, cue, t) for t in texts if t.is_document or not needs_document)
        if hit := next((each for each in hits if each and each.place != counted), None):
            found.setdefault(cue.get("trace", "course-words"), []).append(hit)
    return {kind: _trace(hits) for kind, hits in found.items()}


def _search(project: Project, cue: dict[str, Any], text: _Text) -> _Hit | None:
    if not (found := expression(cue["pattern"]).search(text.words)):
        return None
    line = text.words.count("\n", 0, found.start()) + 1
    place = Citation(commit=text.commit) if text.commit else project.cite(text.path, line)
    # In code or a commit, one such word is more often about the program's subject.
    strength = cue["strength"] * (1 if text.is_document else _ASIDE)
    return _Hit(strength, found[0].strip("/_-: "), place)


def _trace(hits: list[_Hit]) -> Trace:
    hits = sorted(hits, key=lambda hit: -hit.strength)
    path = hits[0].place.path
    words = listing([quote(hit.words) for hit in hits if hit.place.path == path])
    return Trace(
        text=f"{path or 'its history'} mentions {words}",
        citation=hits[0].place,
        share=round(1 - prod(1 - hit.strength for hit in hits), 2),
    )


def _texts(project: Project) -> Iterator[_Text]:
    intent, history = project.facts.intent, project.history
    for document in intent.documents if intent else ():
        # Plans and notes for an assistant are long, and speak of tasks and assessments.
        if not document.is_stock:
            most = _DOCUMENT if document.kind == "readme" else _HEADER
            words = (project.read(document.path) or "")[:most].lower()
            yield _Text(words, document.path, is_document=True)
    pages = (path for path, file in project.files.items() if file.role == "docs")
    for path in islice(filter(_FRONT_PAGE.search, pages), _FRONT_PAGES_READ):
        yield _Text((project.read(path) or "")[:_HEADER].lower(), path, is_document=True)
    for file in project.own_files[:_HEADERS_READ]:
        yield _Text(_comments((project.read(file.path) or "")[:_HEADER].lower()), file.path)
    # In a long history, almost any word turns up.
    if len(history.commits) <= _SUBJECTS_READ:
        yield from (_Text(each.subject.lower(), commit=each.id) for each in history.commits)
        yield from (_Text(name.lower(), commit=tip) for name, tip in history.branches.items())


def _comments(code: str) -> str:
    """Each on the line that it had."""
    kept = ""
    for found in _COMMENT.finditer(code):
        kept += "\n" * (code.count("\n", 0, found.start()) - kept.count("\n")) + found[0]
    return kept
