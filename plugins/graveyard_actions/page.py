"""Markdown that is read raw as often as rendered. A repository's text stays text in both."""

import re
from collections.abc import Iterable, Sequence

from graveyard.api import escape_markdown, printable

_SPAN = re.compile(r"`([^`<]+)`")
_ADDRESS = re.compile(r"(?<=\w):(?=//)|(?<=www)\.")


def cut(text: str, most: int) -> str:
    """One printable line. Mask it first: half of a credential is no longer recognised."""
    line = printable(text)
    return line if len(line) <= most else f"{line[:most].rstrip()}..."


def literal(text: str) -> str:
    """A name, a command or a quotation, in which nothing takes effect."""
    line = printable(text)
    # A backtick would end the span, and some viewers find tags even inside one.
    return f"`{line}`" if _SPAN.fullmatch(f"`{line}`") else f'"{_escaped(line)}"'


def sentence(text: str) -> str:
    """Graveyard's own words, which may hold a repository's. Only code spans take effect."""
    parts = _SPAN.split(printable(text).strip())
    line = "".join(
        f"`{part}`" if n % 2 else _escaped(part, mid_line=n > 0) for n, part in enumerate(parts)
    )
    return line.replace("``", "` `")


_ADDRESS = re.compile(r"(?<=\w):(?=//)|(?<=www)\.")


def section(title: str, items: Iterable[str]) -> str:
    """A heading over a list, or nothing if the list is empty."""
    bullets = "".join(f"- {item}\n" for item in items)
    return f"\n## {title}\n\n{bullets}" if bullets else ""


def first(items: Sequence[str], most: int) -> list[str]:
    """The head of a list, and how much of it is left out."""
    rest = len(items) - most
    return [*items[:most], f"And {rest:,} more."] if rest > 1 else list(items)


def _escaped(text: str, *, mid_line: bool = True) -> str:
    """Not even a bare address becomes a link, since these pages are passed on to others."""
    return _ADDRESS.sub(r"\\\g<0>", escape_markdown(text, mid_line=mid_line))
