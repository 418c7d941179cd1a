"""The prose of a document. Its code blocks are source text, and stay behind."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

_MARKDOWN = MarkdownIt("commonmark").enable("table")
_SHORT, _LONG = 80, 400
_HIDDEN = re.compile(r"<!--.*?(?:-->|$)|<(pre|code|script|style)\b.*?(?:</\1>|$)", re.I | re.S)
_TAG = re.compile(r"<[^<>]*>")
# AsciiDoc's and Org's code blocks. Those of reStructuredText are indented, like Markdown's.
_OTHER_BLOCK = re.compile(
    r"^(----|\.{4})\n.*?(?:^\1$|\Z)|^#\+begin_.*?(?:^#\+end_|\Z)", re.I | re.S | re.M
)
_DIRECTIVE = re.compile(r"(?:::|^\.\. .*)\n(?:[ \t].*\n?|\n)+", re.M)


def passages(path: str, text: str) -> Iterator[tuple[int, str]]:
    """Pieces of about a paragraph, each with the line on which it starts."""
    if not path.lower().endswith((".md", ".mdx", ".markdown")):
        for pattern in (_OTHER_BLOCK, _DIRECTIVE):
            text = pattern.sub(lambda block: "\n" * block[0].count("\n"), text)
    line, passage = 1, ""
    for token in _MARKDOWN.parse(text):
        words = _words(token).strip()
        # A heading alone says little, so it stays with what follows.
        is_new_section = token.type == "heading_open" and "\n" in passage
        if is_new_section or (len(passage) > _SHORT and len(passage + words) > _LONG):
            yield line, passage
            passage = ""
        if words:
            if not passage and token.map:
                line = token.map[0] + 1
            passage = f"{passage}\n{words}{'' if words[-1] in '.:!?' else '.'}".lstrip()
    if passage:
        yield line, passage


def _words(token: Token) -> str:
    if token.type == "html_block":
        return _TAG.sub(" ", _HIDDEN.sub(" ", token.content))
    forms = {"text": "{}", "code_inline": "`{}`", "softbreak": " ", "hardbreak": " "}
    return "".join(forms.get(part.type, "").format(part.content) for part in token.children or ())
