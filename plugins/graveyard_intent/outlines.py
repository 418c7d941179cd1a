"""Reads a plain list, which has one thing on each line and shows its order by indenting."""

import re

_LONGEST_ITEM = 100
_WRAPPED_AT = 60
_LABEL = re.compile(r"[-=*\[]+ ?(\w[^-=*\]]*?) ?[-=*\]]+|(\w[^:]*):")
_UNDERLINE = re.compile(r"[=~-]{3,}")


def outline_as_markdown(text: str) -> str:
    """The same lines, with each label as a heading and each short line as a bullet."""
    lines = text.expandtabs(4).split("\n")
    if "```" in text:
        return text
    return "\n".join(map(_marked, ["", *lines], lines, [*lines[1:], ""]))


def _marked(before: str, line: str, after: str) -> str:
    content = line.strip()
    if label := _LABEL.fullmatch(content):
        depth = min(2 + (len(line) - len(line.lstrip())) // 2, 6)
        return f"{'#' * depth} {label[1] or label[2]}"
    if not content[:1].isalnum() or _UNDERLINE.fullmatch(after.strip()):
        return content
    runs_on = len(before) > _WRAPPED_AT and content[0].islower()
    if runs_on or len(content) >= _LONGEST_ITEM:
        return f"  {content}" if runs_on else ""
    return f"{' ' * line.startswith(' ')}- {content}"
