"""The bits of Markdown that the pages share."""

import re
from collections.abc import Iterable, Sequence

_CODE_SPAN = re.compile(r"(`[^`]*`)")


def prose(text: str | None) -> str:
    """A text from the code, on one line. Only its `code spans` are read as Markdown."""
    parts = _CODE_SPAN.split(" ".join((text or "").split()))
    parts[::2] = [re.sub(r"[\\*<]|(?<!\w)_", r"\\\g<0>", part) for part in parts[::2]]
    return "".join(parts)


def paragraphs(text: str | None) -> str:
    return "\n\n".join(map(prose, re.split(r"\n\s*\n", text or "")))


def code(text: object) -> str:
    return f"`{text}`" if text else ""


def link(heading: str, page: str = "") -> str:
    """A link to a heading, by the anchor that GitHub gives it."""
    anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
    return f"[{heading}]({page}#{anchor})"


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table without its empty columns, or nothing if there are no rows."""
    columns = [column for column in zip(head, *rows, strict=True) if any(column[1:])]
    if not columns:
        return ""
    lines = [
        "| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |"
        for row in zip(*columns, strict=True)
    ]
    return "\n".join([lines[0], "|---" * len(columns) + "|", *lines[1:]])
