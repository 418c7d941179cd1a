"""Writes text into Markdown so that it stays text."""

from collections.abc import Collection, Iterable

from graveyard.api import escape_markdown, printable
from graveyard_reports.code_spans import split_spans


def plain(text: str) -> str:
    """Text that renders exactly as it is written."""
    return escape_markdown(text.strip())


def prose(text: str, names: Collection[str] = ()) -> str:
    """A sentence in which only `code spans` take effect, and none inside `names`."""
    parts = split_spans(text.strip(), names)
    return "".join(
        code(part) if n % 2 else escape_markdown(part, mid_line=n > 0)
        for n, part in enumerate(parts)
    )


def code(text: str) -> str:
    """A code span. Not for table cells, where a bar would still end the cell."""
    # Some viewers look for tags before they look for code spans.
    if "`" in text or "<" in text:
        return escape_markdown(text, mid_line=True)
    return f"`{printable(text)}`"


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def numbered(lines: Iterable[str]) -> str:
    return "\n".join(f"{n}. {line}" for n, line in enumerate(lines, 1))
