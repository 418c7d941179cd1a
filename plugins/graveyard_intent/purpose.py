"""The sentence in which a README says what the project is."""

import re
from collections.abc import Iterator

from graveyard.api import IntentFacts, Project
from graveyard_intent.documents import Document
from graveyard_intent.markdown import Block, shorten
from graveyard_intent.sentences import squash

_ABOUT = re.compile(
    r"\b(?:about|overview|description|introduction|summary|what (?:is(?! an? )|it|this)"
    r"|general info|purpose)\b"
)
_NOT_A_DESCRIPTION = re.compile(
    r"(?i)^\W*(?:welcome\b|note\b|warning\b|important\b|status\b|visit\b|see\b|check out\b|live\b"
    r"|demo\b|try\b|run\b|clone\b|install\b|to (?:run|install|build)|https?:|english\b|author"
    r"|you\b|then\b|moved\b|maybe\b|work in progress\b|this (?:\w+ )?(?:is|has been) (?:deprecated"
    r"|archived|no longer))|^(?:\.\. |\[[^\]]*\]:|[:=⚠])|\bnotice:| \| "
)
# A full stop after an initial or a title ends no sentence. One after `in C` does.
_INITIAL = re.compile(r"(?:\b(?:[A-Z][a-z]+|by|[A-Z]\.) ?[ABD-QS-Z]|\b(?:Dr|Mr|Mrs|Prof|St))\.$")


def whole_sentences(block: Block) -> Iterator[tuple[int, str]]:
    """Each with the line on which it starts."""
    start, said = 0, ""
    for line, sentence in block.sentences():
        start, said = start or line, f"{said} {sentence}".lstrip()
        if not _INITIAL.search(said[-40:]):
            yield start, said
            start, said = 0, ""
    if said:
        yield start, said


def is_introduction(block: Block) -> bool:
    """Whether a block is in the part of a README that presents the whole project."""
    return not block.headings or bool(_ABOUT.search(block.headings[-1]))


def package_names(project: Project) -> set[str]:
    health = project.facts.health
    return {squash(each.name) for each in (health.manifests if health else ()) if each.name}


def own_names(project: Project, readme: Document | None) -> set[str]:
    """What its manifests and its title call the project, squashed."""
    blocks = readme.blocks if readme else ()
    title = next((b.text for b in blocks if b.kind == "heading" and not b.headings), "")
    name = re.split(r": |\s[-\u2013\u2014|(\[]", title)[0]
    return {each for each in (*package_names(project), squash(name)) if len(each) > 2}


def find_purpose(readme: Document) -> IntentFacts.Purpose | None:
    """The first descriptive sentence of the introduction, preferring those below the title."""
    title = next((b.line for b in readme.blocks if b.kind == "heading" and not b.headings), 0)
    paragraphs = [b for b in readme.blocks[:40] if b.kind == "prose" and is_introduction(b)]
    for block in sorted(paragraphs, key=lambda block: block.line < title):
        for line, sentence in whole_sentences(block):
            said = re.sub(r",? (?:including|with|featuring):$", "", sentence)
            is_sentence = said.count(" ") > (len(said) < 15 and said[-1] != ".") or said[-1] == "。"
            if is_sentence and said[-1] != ":" and not _NOT_A_DESCRIPTION.search(said):
                return IntentFacts.Purpose(text=shorten(said, 240), citation=readme.cite(line))
    return None
