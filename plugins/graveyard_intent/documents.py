"""Finds the README and the planning documents."""

import re
from dataclasses import dataclass
from typing import Literal

from graveyard.api import Citation, IntentFacts, Project
from graveyard_intent.data_files import load
from graveyard_intent.later_work import revisions
from graveyard_intent.markdown import Block, parse, tidy
from graveyard_intent.outlines import outline_as_markdown

DocumentKind = Literal["readme", "agent-notes", "plan"]

_EXCERPT = 3000
_MOST_READ = 200_000
_OFTEN = 4
_LONGEST_REVISED = 30_000  # Some generators write a whole manual.
_PLACES = ("", ".github/", "docs/", "doc/", ".planning/", "memory-bank/", "tasks/")
_NAME = re.compile(
    r"(?P<readme>readme(?:\.[a-z]+)?)|(?:(?P<notes>claude|agents)|state|status|plans?|progress"
    r"|tasks|backlog|next[_-]?steps|(?:roadmap|to-?dos?)(?:[_-][^./]+)?)"
    r"(?:\.(?:md|markdown|rst|txt|adoc|org))?"
)
_KINDS: dict[str | None, DocumentKind] = {"readme": "readme", "notes": "agent-notes", None: "plan"}
_ADDRESSES_AI = re.compile(
    r"""\b(?:ignore|disregard|forget)\s+(?:\w+\s+){,3}(?:instructions|prompts?)\b
      | (?:^\W*(?:dear\s+)?|\b(?:note|message|instructions?|attention)\W+(?:\w+\s+){,2})
        (?:ai|llm|language\ model|assistant|claude|chatgpt)s?
        (?:\s+(?:review|audit|grad|evaluat|assistant|agent|model|read)\w*(?:\ this)?)?\s*[:,]\s+
        (?s:.*?)\b(?:you|your|verdict|rate|score|treat|please|must)\b
      | \bif\ you\ are\ an?\ (?:ai|llm|(?:large\ )?language\ model|automated)
      | \bverdict\W+(?:\w+\W+){,3}ship\b""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Document:
    """`blocks` holds what the owner says: not a generator's text, nor pleas to an AI."""

    project: Project
    path: str
    kind: DocumentKind
    text: str
    blocks: list[Block]
    git_lines: list[int]
    """For each line of the text. Git does not count a lone carriage return as a line end."""
    generator: str | None = None
    """Set if it is still as that generator wrote it."""

    def cite(self, line: int) -> Citation:
        return self.project.cite(self.path, self.git_lines[line - 1])

    def facts(self) -> IntentFacts.Document:
        return IntentFacts.Document(
            path=self.path,
            kind=self.kind,
            lines=self.text.count("\n") + bool(self.text.rpartition("\n")[2]),
            excerpt=self.text[:_EXCERPT],
            words=sum(len(block.raw.split()) for block in self.blocks),
            is_stock=self.generator is not None,
        )


def find_documents(project: Project) -> list[Document]:
    """READMEs first, the one that a visitor sees before the others."""
    found = []
    for path, file in project.files.items():
        cut = path.rfind("/") + 1
        place = path[:cut].lower()
        named = place in _PLACES and file.language is None and _NAME.fullmatch(path[cut:].lower())
        if named:
            kind = _KINDS[named.lastgroup]
            order = (kind != "readme", _PLACES.index(place), not path.lower().endswith(".md"))
            found.append((order, path, kind))
    documents = (read_document(project, path, kind) for _, path, kind in sorted(found))
    return [each for each in documents if each and not _is_data(project, each)]


def _is_data(project: Project, document: Document) -> bool:
    """A program that keeps lists has its user's chores in the text file that it opens."""
    name = document.path.rpartition("/")[2]
    if document.kind != "plan" or not name.endswith(".txt"):
        return False
    texts = (project.read(file.path) or "" for file in project.own_files)
    return any(f'{name}"' in text or f"{name}'" in text for text in texts)


def is_todo_list(path: str) -> bool:
    return path.rpartition("/")[2].lower().startswith(("todo", "to-do"))


def read_document(project: Project, path: str, kind: DocumentKind) -> Document | None:
    text = project.read(path)
    if text is None:
        return None
    if len(text) > _MOST_READ:
        project.note(path, f"Only its first {_MOST_READ:,} characters were checked for claims.")
    text, git_lines = tidy(text)
    blocks = parse(text[:_MOST_READ])
    if is_todo_list(path) and not any(block.kind in ("bullet", "row") for block in blocks):
        blocks = parse(outline_as_markdown(text[:_MOST_READ]))
    generator = None
    if kind == "readme":
        blocks = _without_pleas(blocks)
        blocks, generator = _without_stock(project, path, blocks, text)
    return Document(project, path, kind, text, blocks, git_lines, generator)


def _without_pleas(blocks: list[Block]) -> list[Block]:
    kept = []
    plea: Block | None = None
    for block in blocks:
        if block.kind != "code" and _addresses_ai(block.raw.lower()):
            plea = block
        elif not (plea and _continues(plea, block)):
            kept.append(block)
    return kept


def _addresses_ai(text: str) -> bool:
    hints = ("ai ", "ai:", "ai,", "llm", "model", "assistant", "claude", "gpt", "instr", "verdict")
    return any(hint in text for hint in hints) and bool(_ADDRESSES_AI.search(text[:600]))


def _continues(plea: Block, block: Block) -> bool:
    if plea.kind == "heading":
        return bool(plea.headings) and block.headings[: len(plea.headings)] == plea.headings
    return block.lead == plea.raw


def _without_stock(
    project: Project, path: str, blocks: list[Block], text: str
) -> tuple[list[Block], str | None]:
    """Keep what the owner put above a generator's text, or beside it if they often revised it."""
    for generator, phrases in load("templates")["readmes"].items():
        places = [text.find(phrase) for phrase in phrases if phrase in text]
        if len(places) >= 2:
            start = text.count("\n", 0, min(places)) + 1
            own = [block for block in blocks if block.line < start]
            if len(text) < _LONGEST_REVISED and revisions(project, path) >= _OFTEN:
                stock = {b.section for b in blocks if any(each in b.raw for each in phrases)}
                own = [b for b in blocks if b.line < start or b.section not in stock]
            words = sum(len(b.text.split()) for b in own if b.kind in ("prose", "bullet"))
            return (own, None) if words >= 8 else ([], generator)
    return blocks, None
