"""What the owner says about the state and the nature of the project as a whole."""

import re
from collections.abc import Iterator
from functools import cache

from graveyard.api import IntentFacts, Project
from graveyard_intent.documents import Document, read_document
from graveyard_intent.knowledge import load
from graveyard_intent.markdown import Block, shorten
from graveyard_intent.purpose import is_introduction

Declaration = IntentFacts.Declaration

_NOTICE_FILE = re.compile(
    r"(?i)(?:deprecat\w*|archived?|moved|notices?|notes?|unmaintained|discontinued|obsolete"
    r"|important)(?:\.(?:md|txt|rst))?"
)
_STATUS_SECTION = re.compile(
    r"\b(?:status|state|disclaimer|notice|warning|note|current version|motivation|background|why)\b"
)
_BADGE = re.compile(
    r"(?:badge/(?:project.)?(?:status|maintenance)-|repostatus\.org/badges/\w+/)([a-z%20_]+)"
)
_THIS = re.compile(r"(?i)\bthis (?:\w+ )?(?:project|repo|repository|app|library|is|was)\b")


@cache
def _patterns(scope: str) -> dict[str, re.Pattern[str]]:
    phrases = load("declarations")
    return {
        kind: re.compile("|".join(scopes[scope]).replace("{this}", phrases["this"]))
        for kind, scopes in phrases["kinds"].items()
        if scope in scopes
    }


def find_declarations(project: Project, readme: Document | None) -> Iterator[Declaration]:
    """Every statement of state or nature, in the README and then in any notice file."""
    if readme:
        for block in readme.blocks:
            yield from _in_block(readme, block)
    for path in project.files:
        if _NOTICE_FILE.fullmatch(path) and (notice := read_document(project, path, "readme")):
            for block in notice.blocks[:20]:
                found = _in_sentences(notice, block, ("anywhere",))
                yield from (each for each in found if each.kind == "deprecated")


def _in_block(readme: Document, block: Block) -> Iterator[Declaration]:
    if block.kind in ("code", "row"):
        return
    # A heading stands under itself, so "Deprecated options" is outside the introduction.
    is_opening = is_introduction(block) and (block.line < 40 or bool(block.headings))
    is_status = len(block.headings) == 1 and _STATUS_SECTION.search(block.section)
    is_banner = block.kind == "heading" and block.line <= 5 and len(block.headings) <= 1
    if is_banner or ((is_opening or is_status) and block.kind != "bullet"):
        yield from _in_sentences(readme, block, ("anywhere", "opening"))
    elif _THIS.search(block.raw):
        yield from _in_sentences(readme, block, ("anywhere",))


def _in_sentences(
    document: Document, block: Block, scopes: tuple[str, ...]
) -> Iterator[Declaration]:
    badges = [
        (block.line, "Status: " + re.sub(r"%20|_", " ", status))
        for status in _BADGE.findall(block.raw.lower())
    ]
    for line, sentence in (*badges, *block.sentences()):
        said = sentence[:400].lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
        for scope in scopes:
            for kind, pattern in _patterns(scope).items():
                if pattern.search(said) and not _is_ruled_out(kind, said):
                    citation = document.cite(line)
                    yield Declaration.model_validate(
                        {"kind": kind, "text": shorten(sentence), "citation": citation}
                    )


def _is_ruled_out(kind: str, sentence: str) -> bool:
    unless = _patterns("unless").get(kind)
    return bool(unless and unless.search(sentence))
