"""Writes text into Markdown so that it stays text."""

import re
from collections.abc import Collection, Iterable

from graveyard.api import printable
from graveyard_reports.code_spans import split_spans

# An underscore inside a word and a lone ampersand mean nothing, so they are left readable.
_MARKUP = re.compile(r"[\\`*\[\]|~]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|#(?=#*\s*$)")
_BLOCK_START = re.compile(r"^(\d+(?=[.)](?:\s|$))|(?=[-+#>=]))")


def plain(text: str) -> str:
    """Text that renders exactly as it is written."""
    return _BLOCK_START.sub(r"\1\\", _inline(text.strip()))


def prose(text: str, names: Collection[str] = ()) -> str:
    """A sentence in which only `code spans` take effect, and none inside `names`."""
    parts = split_spans(text.strip(), names)
    written = "".join(code(part) if n % 2 else _inline(part) for n, part in enumerate(parts))
    return _BLOCK_START.sub(r"\1\\", written)


def code(text: str) -> str:
    """A code span. Not for table cells, where a bar would still end the cell."""
    # Some viewers look for tags before they look for code spans.
    if "`" in text or "<" in text:
        return _inline(text)
    return f"`{printable(text)}`"


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def numbered(lines: Iterable[str]) -> str:
    return "\n".join(f"{n}. {line}" for n, line in enumerate(lines, 1))


def _inline(text: str) -> str:
    escaped = _MARKUP.sub(lambda found: "\\" + found[0], printable(text))
    return escaped.replace("<", "&lt;")
