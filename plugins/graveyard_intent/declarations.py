"""What the owner says about the state and the nature of the project as a whole."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Literal, NamedTuple

from graveyard.api import IntentFacts, Project
from graveyard_intent.data_files import load
from graveyard_intent.documents import Document, read_document
from graveyard_intent.later_work import still_holds
from graveyard_intent.markdown import Block, shorten
from graveyard_intent.purpose import is_introduction, own_names
from graveyard_intent.sentences import Form, Subject, expression, find_subject, is_asserted, squash

Place = Literal["banner", "introduction", "status", "background", "features", "elsewhere"]

# How surely a sentence is about the whole project. Under a heading of its own, "this" is a part.
_SURENESS: dict[Place, dict[Subject, float]] = {
    "banner": {"named": 1, "this": 1, "it": 0.9, "implied": 0.95},
    "introduction": {"named": 1, "this": 0.95, "it": 0.7, "implied": 0.8},
    "status": {"named": 1, "this": 0.95, "it": 0.9, "implied": 0.8},
    "background": {"named": 0.9, "this": 0.7, "implied": 0.5},
    "features": {"named": 0.8, "implied": 0.6},
    "elsewhere": {"named": 0.8},
}
# In one paragraph: only the old home of a moved project is retired, and a sample app is set work.
_OVERRIDES = {"moved": "deprecated", "tutorial": "throwaway"}
_LONGEST_SENTENCE = 400
_NOTICE_FILE = re.compile(
    r"(?i)(?:deprecat\w*|archived?|moved|notices?|notes?|unmaintained|discontinued|obsolete"
    r"|important)(?:\.(?:md|txt|rst))?"
)
_STATUS_SECTION = re.compile(
    r"\W*(?:(?:project|current|development|production|important|deprecation|maintenance)\W+)*"
    r"(?:status|state|disclaimer|notice|warning|notes?|version|maintenance|estado|statut|статус"
    r"|状态)\W*"
)
_BACKGROUND_SECTION = re.compile(r"\b(?:motivation|background|why|goals?|context)\b")
_FEATURES_SECTION = re.compile(r"\W*(?:(?:key|main|core) )?(?:features|highlights)\b")
_BADGE = re.compile(
    r"(?:badge/(?:project.)?(?:status|maintenance)-|repostatus\.org/badges/\w+/)([a-z%20_]+)"
)
_UNMAINTAINED_BADGE = re.compile(r"(?i)badge/maintained(?:%3F)?-no\b|unmaintained\.tech/badge")
# A line that is too short to have been wrapped, before one that starts with a capital.
_LINE_APART = re.compile(r"(?m)^(.{,49}[^\s,:])[ \t]*\n(?=[*_`]*[A-Z])")
_LINK_TARGET = re.compile(r"(?<!!)\[([^\[\]]*)\]\((https?://[^()\s]+)\)")


class Phrase(NamedTuple):
    """One pattern of the data file."""

    kind: str
    form: Form
    pattern: str
    certainty: float
    match: Sequence[str]
    no_match: Sequence[str]

    def find(
        self, sentence: str, names: Collection[str], place: Place
    ) -> Iterator[tuple[float, int]]:
        """The certainty and the offset of each use that is about the project."""
        said = sentence[:_LONGEST_SENTENCE].lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
        # Each entry of a list of features is about a part, though its praise is of the whole.
        sureness = _SURENESS["elsewhere" if place == "features" and self.kind != "boast" else place]
        for found in expression(self.pattern).finditer(said):
            before, after = said[: found.start()], said[found.end() :]
            subject = find_subject(self.form, before, found[0], after, names, place == "banner")
            if subject and subject in sureness and is_asserted(before, after):
                yield self.certainty * sureness[subject], found.start()


class Statement(NamedTuple):
    declaration: IntentFacts.Declaration
    place: Place


@cache
def phrases() -> list[Phrase]:
    return [Phrase(kind, **each) for kind, rows in load("declarations").items() for each in rows]


def find_statements(project: Project, readme: Document | None) -> Iterator[Statement]:
    """Each paragraph's surest statement of each kind, in the README and in any notice file."""
    names = own_names(project, readme)
    if readme:
        yield from _in_document(readme, _placed(readme.blocks), phrases(), names)
    endings = [phrase for phrase in phrases() if phrase.kind in ("deprecated", "moved")]
    for path in project.files:
        if _NOTICE_FILE.fullmatch(path) and (notice := read_document(project, path, "readme")):
            blocks: list[tuple[Block, Place]] = [(b, "elsewhere") for b in notice.blocks[:20]]
            yield from _in_document(notice, blocks, endings, names)


def _placed(blocks: Sequence[Block]) -> list[tuple[Block, Place]]:
    tagline = next((block for block in blocks if block.kind == "prose" and block.text), None)
    placed: list[tuple[Block, Place]] = []
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        labels_a_list = block.headings and following and following.kind in ("bullet", "row")
        is_on_top = block.kind == "heading" and block.line <= 5 and len(block.headings) <= 1
        is_tagline = block is tagline and not block.headings and len(block.text) < 120
        is_banner = is_tagline or (is_on_top and not labels_a_list)
        placed.append((block, "banner" if is_banner else _place(block)))
    return placed


def _place(block: Block) -> Place:
    if _FEATURES_SECTION.match(block.section):
        return "features"
    if block.kind == "bullet" and not block.text.lower().startswith("status"):
        return "features" if is_introduction(block) else "elsewhere"
    # A heading stands under itself, so "Deprecated options" is outside the introduction.
    if is_introduction(block) and (block.line < 40 or block.headings):
        return "introduction"
    if len(block.headings) == 1 and _STATUS_SECTION.fullmatch(block.section):
        return "status"
    is_background = len(block.headings) == 1 and _BACKGROUND_SECTION.search(block.section)
    return "background" if is_background else "elsewhere"


def _in_document(
    document: Document,
    blocks: Sequence[tuple[Block, Place]],
    sought: Sequence[Phrase],
    names: Collection[str],
) -> Iterator[Statement]:
    holds = still_holds(document.project, document.path)
    for block, place in blocks:
        found: list[tuple[str, float, int, str]] = []
        for line, sentence in _sentences(block, place, names):
            found += (
                (phrase.kind, certainty, line, _around(sentence, offset))
                for phrase in sought
                for certainty, offset in phrase.find(sentence, names, place)
            )
        done = {_OVERRIDES.get(kind) for kind, certainty, *_ in found if certainty > 0.5}
        for kind, certainty, line, text in sorted(found, key=lambda each: -each[1]):
            if kind not in done:
                done.add(kind)
                certainty = round(certainty * holds.get(kind, 1), 2)
                citation = document.cite(line)
                said = {"kind": kind, "text": text, "citation": citation, "certainty": certainty}
                yield Statement(IntentFacts.Declaration.model_validate(said), place)


def _sentences(block: Block, place: Place, names: Collection[str]) -> Iterator[tuple[int, str]]:
    if block.kind in ("code", "row"):
        return
    for status in _BADGE.findall(block.raw.lower()):
        yield block.line, "Status: " + re.sub(r"%20|_", " ", status)
    if _UNMAINTAINED_BADGE.search(block.raw):
        yield block.line, "Status: unmaintained"
    # "Moved here" says where only in its link.
    links = _LINK_TARGET.findall(block.raw)
    hosts = {label: url for label, url in links if label and expression("{elsewhere}").search(url)}
    for line, sentence in (each for part in _statements(block) for each in part.sentences()):
        if place != "elsewhere" or _may_name(sentence, names):
            is_told = expression("{elsewhere}").search(sentence.lower())
            urls = [url for label, url in hosts.items() if label in sentence and not is_told]
            yield line, f"{sentence} ({urls[0]})" if urls else sentence


def _statements(block: Block) -> Iterator[Block]:
    """A paragraph, cut after each short line that ends without a full stop."""
    line = block.line
    for raw in _LINE_APART.sub("\\1\0", block.raw).split("\0"):
        yield replace(block, line=line, raw=raw)
        line += raw.count("\n") + 1


def _may_name(sentence: str, names: Collection[str]) -> bool:
    """Saves trying every pattern on every sentence of a long manual."""
    letters = squash(sentence[:100])
    return any(name in letters for name in names) or bool(
        expression("{project}").search(sentence.lower())
    )


def _around(sentence: str, offset: int) -> str:
    """The sentence, cut so that the phrase still shows."""
    if offset < 110 or len(sentence) <= 160:
        return shorten(sentence)
    return shorten("..." + sentence[offset - 60 :].split(" ", 1)[-1])
