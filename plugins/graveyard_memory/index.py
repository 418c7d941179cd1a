"""MEMORY.md: its lines, their links, and how much of it Claude Code loads."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt

from graveyard_memory.lines import Lines
from graveyard_memory.links import Link, find_links

INDEX = "MEMORY.md"
MOST_LINES = 200
MOST_CHARACTERS = 25_000

# An indented pointer is still a pointer, and a link definition is wanted as a line.
_BLOCKS = MarkdownIt("commonmark").disable(["code", "reference", "inline", "lheading"])
_BULLET = re.compile(r"\s*(?:[-*+•–—]|\d+[.)])\s")  # noqa: RUF001


class Line(NamedTuple):
    number: int
    text: str
    links: tuple[Link, ...]
    is_loaded: bool
    """False in front matter and block comments, which Claude Code strips."""
    is_example: bool
    """In a fenced code block."""
    stands_alone: bool
    """Whether it is one whole item, whose removal leaves no fragment and takes no prose."""


class Cutoff(NamedTuple):
    line: int
    """The first line that is not loaded."""
    limit: Literal["lines", "characters"]


@dataclass(frozen=True)
class Index:
    source: Lines
    lines: tuple[Line, ...]

    def cutoff(self, most_lines: int = MOST_LINES) -> Cutoff | None:
        """Where loading stops, if any text lies beyond it."""
        loaded = [line for line in self.lines if line.is_loaded]
        while loaded and not loaded[-1].text.strip():
            loaded.pop()
        units = -1  # The last line end that fits is not loaded.
        for count, line in enumerate(loaded, 1):
            units += len(line.text.encode("utf-16-le", "surrogatepass")) // 2
            units += 2 if self.source.raw[line.number - 1].endswith("\r\n") else 1
            if count > most_lines:
                return Cutoff(line.number, "lines")
            if units > MOST_CHARACTERS:
                return Cutoff(line.number, "characters")
        return None

    def estimate_tokens(self) -> int:
        """Four ASCII characters to a token, and one token for any other character."""
        text = "\n".join(line.text for line in self.lines if line.is_loaded)
        plain = len(text.encode("ascii", "ignore"))
        return -(-plain // 4) + len(text) - plain


def parse_index(data: bytes, name: str = INDEX) -> Index:
    source = Lines.split(data, name)
    texts = source.texts()
    head = front_matter_length(texts)
    stripped, fenced, wrapped = _blocks([""] * head + texts[head:])
    lines = []
    for row, text in enumerate(texts):
        is_loaded = row >= head and row not in stripped
        links = tuple(find_links(text)) if is_loaded and row not in fenced else ()
        alone = _is_item(text, links) and row not in wrapped
        lines.append(Line(row + 1, text, links, is_loaded, row in fenced, alone))
    return Index(source, tuple(lines))


def front_matter_length(lines: list[str]) -> int:
    """How many lines it takes, with both rules."""
    if not lines or lines[0].strip() != "---":
        return 0
    return next((row for row, text in enumerate(lines[1:], 2) if text.strip() == "---"), 0)


def _blocks(texts: list[str]) -> tuple[set[int], set[int], set[int]]:
    """The rows of comments, of fenced code, and of list items that run on to another line."""
    comments: set[int] = set()
    fenced: set[int] = set()
    wrapped: set[int] = set()
    for token in _BLOCKS.parse("\n".join(texts)):
        rows = range(*token.map or (0, 0))
        if token.type == "fence":
            fenced.update(rows)
        elif token.type == "html_block" and token.content.lstrip().startswith("<!--"):
            if token.content.rstrip().endswith("-->"):
                comments.update(rows)
        elif token.type == "list_item_open" and any(texts[row].strip() for row in rows[1:]):
            wrapped.add(rows[0])
    return comments, fenced, wrapped


def _is_item(text: str, links: tuple[Link, ...]) -> bool:
    opens_with_link = bool(links) and not text[: links[0].start].strip(" \t*_|")
    has_comment_edge = text.count("<!--") != text.count("-->")
    return (bool(_BULLET.match(text)) or opens_with_link) and not has_comment_edge
