"""Markdown in which a model's words stay words: no HTML, link, image, heading or control code."""

import re
from collections.abc import Iterable

from graveyard.api import escape_markdown, printable

MARK = " (⚠ not in the code)"

# A code span that every renderer sees as one.
_SPAN = re.compile(r"((?<!`)`[^`]+`(?!`))")


def text(words: str) -> str:
    """One line of prose. Only its code spans are still markup."""
    parts = _SPAN.split(printable(" ".join(words.split())))
    return "".join(
        part if n % 2 else escape_markdown(part, mid_line=n > 0) for n, part in enumerate(parts)
    )


def code(words: str) -> str:
    """A code span. A mark at the end goes outside it."""
    bare = words.removesuffix(MARK)
    line = printable(" ".join(bare.replace("`", " ").split()))
    return f"`{line}`{words[len(bare) :]}" if line else ""


def code_block(source: str) -> str:
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", source)))
    lines = (printable(line.expandtabs(4)) for line in source.splitlines())
    return "\n".join((fence, *lines, fence))


def bullets(lines: Iterable[str]) -> str:
    """A list of lines that are already Markdown."""
    return "\n".join(f"- {line}" for line in lines if line)


def labelled(**fields: str) -> str:
    """A list of the fields that have a value, which is already Markdown."""
    named = ((name.replace("_", " ").capitalize(), value) for name, value in fields.items())
    return bullets(f"**{name}:** {value}" for name, value in named if value)


def paragraphs(*blocks: str) -> str:
    return "\n\n".join(filter(None, blocks))


def headed(title: str, *blocks: str) -> str:
    """A subsection, or nothing if it would be empty."""
    body = paragraphs(*blocks)
    return f"### {title}\n\n{body}" if body else ""


def listed(title: str, items: Iterable[str]) -> str:
    return headed(title, bullets(map(text, items)))
