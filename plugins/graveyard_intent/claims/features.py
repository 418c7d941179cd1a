"""Features that are listed or marked as done, traced to the code that is named for them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from graveyard.api import Definition, listing, quote
from graveyard_intent.claims.codebase import Codebase
from graveyard_intent.claims.paths import check_file
from graveyard_intent.claims.wording import Claim, Outcome
from graveyard_intent.claims.words import key_words, stems
from graveyard_intent.documents import Document
from graveyard_intent.markdown import Block, shorten

_FEATURES = re.compile(
    r"feature|capabilit|what (?:it|this) does|highlights|funcional|caracter|功能|特性"
)
_SOURCE_FILE = re.compile(r"[\w./-]+/[\w.-]+\.\w+")
_AFTER_TITLE = re.compile(r": | [-\u2013\u2014] | \(")
_SMALLEST_FILE = 10
_NO_LOGIC = (".css", ".scss", ".sql", ".html")


class _Trace(NamedTuple):
    """Code that is named for a feature: a definition, or else the whole file."""

    path: str
    definition: Definition | None
    shared: int
    lines: int


def check_features(code: Codebase, document: Document, blocks: Sequence[Block]) -> Iterator[Claim]:
    for block in blocks:
        is_listed = (
            document.kind == "readme" and block.indent < 2 and _FEATURES.search(block.section)
        )
        if (
            block.kind == "bullet"
            and (block.checked or is_listed)
            and "](#" not in block.raw
            and block.text
        ):
            text = shorten(block.text, 100)
            words = key_words(block.text)
            files = Counter(path for stem in words for path in code.names.get(stem, ()))
            outcome = (
                _check_named_files(code, block)
                or _check_stubs(code, words, files)
                or _trace(code, block.text)
            )
            # A ticked box in a plan is no feature of the product, but it may be untrue.
            if document.kind != "readme" and outcome.status != "contradicted":
                continue
            said = f"{document.path} lists {quote(text, 60)}"
            yield outcome.despite(said).of("feature", text, document.cite(block.line))


def _check_named_files(code: Codebase, block: Block) -> Outcome | None:
    if block.checked and not re.search(r"(?i)remov|delet|renam|mov|split|replac|merg", block.raw):
        for _, span in block.spans():
            if _SOURCE_FILE.fullmatch(span) and span.rpartition(".")[2] in code.extensions:
                outcome = check_file(code, span, is_certain=True)
                was_removed = span in code.project.history.removals
                if outcome and (outcome.status == "supported" or not was_removed):
                    return outcome
    return None


def _check_stubs(code: Codebase, words: dict[str, str], files: Counter[str]) -> Outcome | None:
    """A function that is named for the feature, in two words at least, and admits to being fake."""
    if not words.keys().isdisjoint(("test", "doc", "documen")):
        return None
    for stub in (stub for path, count in files.items() if count >= 2 for stub in code.stubs(path)):
        shared = (stub.words | stub.context) & words.keys()
        if stub.words and stub.words <= shared and len(shared) >= 2:
            explanation = f"{stub.name} is a stand-in: {quote(stub.admission)}."
            return Outcome("contradicted", explanation, stub.citation)
    return None


def _trace(code: Codebase, text: str) -> Outcome:
    """Words that are only scattered over the code, or over one file, are no evidence."""
    title, whole = key_words(_AFTER_TITLE.split(text)[0]), key_words(text)
    if not whole:
        return Outcome("unverifiable", "It names nothing that could be looked for in the code.")
    traces = list(_named_for(code, set(title))) or list(_named_for(code, set(whole)))
    if not traces:
        terms = listing([f'"{word}"' for word in (title or whole).values()])
        return Outcome("unverifiable", f"No function, class or file is named for {terms}.")
    path, definition, _, _ = max(traces, key=lambda trace: (trace.shared, trace.lines))
    named = f"{definition.name} in {path}" if definition else path
    if fake := code.fake_behind(path, definition):
        explanation = f"{named} is named for it, but the code at {fake.label} is a stand-in."
        return Outcome("unverifiable", explanation, fake)
    place = code.project.cite(path, definition.line if definition else None)
    return Outcome("supported", f"{named} is named for it.", place)


def _named_for(code: Codebase, words: set[str]) -> Iterator[_Trace]:
    """One name, with those of its class and file, holds most of the words, or three."""
    needed = min(len(words) // 2 + 1, 3)
    files = Counter(path for stem in sorted(words) for path in code.names.get(stem, ()))
    for path in (path for path, count in files.items() if count >= needed):
        outline = code.project.outlines.get(path)
        lines = outline.code_lines if outline else code.project.files[path].lines
        in_path = words.intersection(stems(path.rpartition("/")[2].partition(".")[0]))
        if len(in_path) >= needed and lines >= _SMALLEST_FILE and not path.endswith(_NO_LOGIC):
            yield _Trace(path, None, len(in_path), lines)
        for each in outline.definitions if outline else ():
            own = words.intersection(stems(each.name))
            shared = own | in_path | words.intersection(stems(each.parent or ""))
            # The name must be about them, and a lone word must be all that it says.
            others = len(key_words(each.name).keys() - words)
            is_telling = others <= len(own) if len(shared) > 1 else not others
            if own and len(shared) >= needed and is_telling and _is_code(each):
                yield _Trace(path, each, len(shared), each.end_line - each.line + 1)


def _is_code(definition: Definition) -> bool:
    """A test or the declaration of a type does none of the work."""
    is_type = definition.kind == "class" and definition.complexity == 1
    return not definition.is_test and not is_type
