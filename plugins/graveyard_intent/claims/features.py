"""Features that are listed or marked as done, matched to the names in the code."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from graveyard.api import listing, quote
from graveyard_intent.claims.codebase import Codebase
from graveyard_intent.claims.paths import check_file
from graveyard_intent.claims.wording import Claim, Outcome
from graveyard_intent.claims.words import key_words
from graveyard_intent.documents import Document
from graveyard_intent.markdown import Block, shorten

_FEATURES = re.compile(
    r"feature|capabilit|what (?:it|this) does|highlights|funcional|caracter|功能|特性"
)
_SOURCE_FILE = re.compile(r"[\w./-]+/[\w.-]+\.\w+")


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
                or _check_words(code, words, files)
            )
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


def _check_words(code: Codebase, words: dict[str, str], files: Counter[str]) -> Outcome:
    if not words:
        return Outcome("unverifiable", "It names nothing that could be looked for in the code.")
    for path, count in files.most_common(1):
        if count >= min(2, len(words)):
            shared = [stem for stem in words if path in code.names.get(stem, ())]
            line = Counter(code.names[stem][path] for stem in shared).most_common(1)[0][0]
            matched = listing([f'"{words[stem]}"' for stem in shared])
            return Outcome(
                "supported",
                f"Names in {path} match {matched}.",
                code.project.cite(path, line or None),
            )
    present = [stem for stem in words if stem in code.names or stem in code.code]
    if 3 * len(present) >= 2 * len(words) and (
        place := code.code.find(sorted(present, key=len, reverse=True))
    ):
        return Outcome("supported", f"The code uses its terms, as in {place.path}.", place)
    absent = listing([f'"{word}"' for stem, word in words.items() if stem not in present])
    return Outcome(
        "unverifiable",
        f"The code never mentions {absent}." if absent else "Only comments mention it.",
    )
