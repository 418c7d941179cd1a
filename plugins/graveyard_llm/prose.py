"""The prose of a document. Its code blocks are source text, and stay behind."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

_MARKDOWN = MarkdownIt("commonmark")
_HIDDEN = re.compile(r"<!--.*?(?:-->|$)|<(pre|code|script|style)\b.*?(?:</\1>|$)", re.I | re.S)
_TAG = re.compile(r"<[^<>]*>")
# AsciiDoc's and Org's code blocks. Those of reStructuredText are indented, like Markdown's.
_OTHER_BLOCK = re.compile(
    r"^(----|\.{4})\n.*?(?:^\1$|\Z)|^#\+begin_.*?(?:^#\+end_|\Z)", re.I | re.S | re.M
)
_DIRECTIVE = re.compile(r"(?:::|^\.\. .*)\n(?:[ \t].*\n?|\n)+", re.M)


def passages(path: str, text: str) -> Iterator[tuple[int, str]]:
    """The text under each heading, with the line on which it starts."""
    if not path.lower().endswith((".md", ".mdx", ".markdown")):
        for pattern in (_OTHER_BLOCK, _DIRECTIVE):
            text = pattern.sub(lambda block: "\n" * block[0].count("\n"), text)
    line, parts = 1, list[str]()
    for token in _MARKDOWN.parse(text):
        # A heading alone says little, so it joins the next one.
        if token.type == "heading_open" and len(parts) > 1:
            yield line, "\n".join(parts)
            parts = []
        if words := _words(token).strip():
            if not parts and token.map:
                line = token.map[0] + 1
            parts.append(words if words[-1] in ".:!?" else words + ".")
    if parts:
        yield line, "\n".join(parts)


def _words(token: Token) -> str:
    if token.type == "html_block":
        return _TAG.sub(" ", _HIDDEN.sub(" ", token.content))
    forms = {"text": "{}", "code_inline": "`{}`", "softbreak": " ", "hardbreak": " "}
    return "".join(forms.get(part.type, "").format(part.content) for part in token.children or ())
