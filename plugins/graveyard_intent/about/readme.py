"""The lines in which a README, or a document like one, may say what the project is."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from graveyard.api import Citation
from graveyard_intent.about.lines import clean, is_definition, is_unfit, subject_words
from graveyard_intent.documents import Document
from graveyard_intent.markdown import Block
from graveyard_intent.purpose import is_introduction, whole_sentences
from graveyard_intent.sentences import squash

_SECTION = re.compile(
    r"(?i)(?:how |to |using |what|why|get(?:ting)? |quick ?start|initial |basic |table of|about"
    r"|run(?:ning)?\b|build\b|required\b|instructions |step \d|known (?:bugs|issues)|configuration$"
    r"|(?:goals?|purpose|list) of|plugins used|future |backlog|reasons? for|motivation)"
    r"|.*\b(?:install\w*|set ?up|usage|instructions?|requirements?|prerequisites|features|contents"
    r"|examples|dependencies|env\w* var\w*|api keys|changelog|contributing|roadmap"
    r"|screen ?sho+ts?.*|deploy .*|structure|stack(?: & \w+)?|licen[sc]e|deployment"
    r"|downloads?|sponsors"
    r"|overview|objectives|learning goals|todo|notes|development mode"
    r"|description|introduction|readme|commands|credits|authors?|status|demo|built with)\W*$"
)
# A line that starts anew under one with no full stop is no part of its sentence.
_NEW_START = re.compile(
    r"(?:(?<=\*\*)|<br ?/?>)(?=\n\W{,4}[A-Z])"
    r"|(?<![.!?])(?=\n\W{,4}(?:An?|I|It|The|This|You|We|To|Also|Additionally|Goal|Uses?)\b)"
)
_PRESENTS = re.compile(
    r"^\W*(?:intro|(?:project )?(?:goal|objective|idea|concept)|synopsis|abstract|en|english)\W*$"
    r"|descri[pcçz]|\bsobre\b|acerca|à propos|présentation|beschreibung|übersicht|\bopis\b|описание"
    r"|简介|介绍|概述|概要|소개|개요"
)
_ONLY_LINKS = re.compile(r"(?:[^\w\[]*+\[[^\[\]]{,30}\]\([^()]*\))+\W*")
_COMMAND = re.compile(r"(?<!\S)`[\w./-]+ [^`]+`")
_TAGLINE = re.compile(r": |\s[-\u2013\u2014|]+\s")


class Offer(NamedTuple):
    """A line that may say what the project is. `place` holds signs, as its wording does."""

    text: str
    citation: Citation
    place: tuple[str, ...] = ()


def title_of(document: Document) -> Offer | None:
    first = next((block for block in document.blocks[:8] if block.kind == "heading"), None)
    if (
        first is None
        or _is_a_label(document, first)
        or " / " in first.text
        or _SECTION.match(text := clean(first.text))
    ):
        return None
    return Offer(text, document.cite(first.line))


def _is_a_label(document: Document, heading: Block) -> bool:
    """A small heading below other text names a section."""
    above = document.blocks[: document.blocks.index(heading)]
    is_below_text = bool(heading.headings) and any(block.text.count(" ") > 2 for block in above)
    return is_below_text or heading.text.endswith((":", ","))


def opening_lines(document: Document, names: set[str], *place: str) -> Iterator[Offer]:
    """Its title, and the sentences of its introduction."""
    if title := title_of(document):
        tagline = _TAGLINE.split(title.text, 1)[-1]
        if tagline.count(" ") > 1:
            whole = tagline if len(subject_words(tagline)) > 3 else title.text
            yield Offer(whole, title.citation, (*place, "title"))
    said = list(islice(_opening(document, names), 12))
    # Notices and advertisements may stand above the paragraph that opens it.
    starts = [at for at in range(len(said)) if not at or said[at][0] is not said[at - 1][0]]
    first = next((at for at in starts if at < 4 and not is_unfit(said[at][2])), None)
    for at, (block, line, sentence) in enumerate(said):
        starts_a_section = at and block.headings != said[at - 1][0].headings
        signs = {
            "opening": at == first,
            "second": at - 1 == first,
            "starts_overview": starts_a_section and is_introduction(block) and at != first,
            "starts_paragraph": at in starts,
            "late": at > 3 and not (starts_a_section and "description" in block.section),
            "bullet": block.kind == "bullet" and block.line > 1 and block.text[:3] != "is ",
            "subtitle": block.kind == "heading",
            "quote": block.raw.startswith(">"),
            "step": _is_a_step(document, block),
        }
        held = (sign for sign, holds in signs.items() if holds)
        yield Offer(sentence, document.cite(line), (*place, *held))


def definitions(document: Document, names: set[str], *place: str) -> Iterator[Offer]:
    """`Depot is a planner` counts under any heading."""
    for block in document.blocks[:40]:
        is_its_own = block.kind == "prose" and not block.raw.startswith(">")
        for line, sentence in islice(whole_sentences(block), 2) if is_its_own else ():
            if is_definition(text := clean(sentence), names):
                yield Offer(text, document.cite(line), (*place, "definition"))


def _is_a_step(document: Document, block: Block) -> bool:
    """In any language, an instruction has a command or leads to one. Or its heading tells."""
    above = [each for each in document.blocks if each.kind == "heading" and each.line < block.line]
    if above and re.search(r"(?i)how to|\brun\b|install|set ?up|usage|:$", above[-1].text):
        return True
    after = next((each for each in document.blocks if each.line > block.line), None)
    leads = after and after.kind == "code" and block.text.endswith((":", "\uff1a"))
    return len(list(block.sentences())) == 1 and bool(leads or _COMMAND.search(block.raw))


def _is_a_subtitle(heading: Block) -> bool:
    text = clean(heading.text)
    is_a_label = heading.text.endswith(":") or _PRESENTS.search(text)
    return not is_a_label and (text.count(" ") > 1 or not text.isascii())


def _opening(document: Document, names: set[str]) -> Iterator[tuple[Block, int, str]]:
    blocks = document.blocks[:60]
    # Whatever level it has, the first heading is taken for the title, and the next for a subtitle.
    first = next(
        (at for at, block in enumerate(blocks[:4]) if block.kind == "heading"), len(blocks)
    )
    top = list(takewhile(lambda block: block.kind == "heading", blocks[first : first + 3]))
    # A heading under a section's is a part of that section.
    top = list(takewhile(lambda block: not _SECTION.match(clean(block.text)), top))
    # A word or two name a section, and not the whole.
    top[1:] = takewhile(_is_a_subtitle, top[1:])
    # Under a table of contents, the title comes again as a section.
    named = [b for b in blocks if b.kind == "heading" and squash(b.text) in names]
    named = [block for block in named if not _SECTION.match(block.text)]
    sections = {("project",), *(block.headings for block in top + named)}
    for block in blocks:
        is_said = block.kind == "prose" or block in top[1:]
        is_said |= block.kind == "bullet" and block.checked is None and not block.lead
        is_said &= not _ONLY_LINKS.fullmatch(block.raw)
        is_in_front = is_introduction(block) or _PRESENTS.search(block.headings[-1])
        if is_said and (is_in_front or block.headings in sections):
            raw = _NEW_START.sub("。", block.raw)
            for line, sentence in whole_sentences(Block(block.kind, block.line, raw, ())):
                if (text := clean(re.sub(r"(?<=[ -~])。$", "", sentence))).count(" ") or len(
                    text
                ) > 9:
                    yield block, line, text
