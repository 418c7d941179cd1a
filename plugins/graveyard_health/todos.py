"""Reminders that the owner left in comments."""

import re
from collections.abc import Iterator

from graveyard.api import HealthFacts, Project

_MARKER = re.compile(r"(?:TODO|FIXME|HACK|XXX|[Tt]odo|[Ff]ixme)\b")
_HINTS = ("TODO", "FIXME", "HACK", "XXX", "odo:", "ixme:")
_QUOTED = r"""\"(?:[^"\\\n]|\\.)*+"|(?<!\w)'(?:[^'\\\n]|\\.)*+'"""
_SLASHES = r"(?<![:\\])//[^\n]*|/\*.*?(?:\*/|\Z)|<!--.*?(?:-->|\Z)"
_HASH = r"(?<![^\s;)])#[^\n]*"
_TRIPLE = r"""(?:"{3}.*?(?:"{3}|\Z)|'{3}.*?(?:'{3}|\Z))"""
# Strings are matched too, so that what looks like a comment inside one is passed over.
_COMMENTS = {
    "slashes": rf"(?P<comment>{_SLASHES})|{_QUOTED}|`(?:[^`\\]|\\.)*+`",
    "hash": rf"(?P<comment>{_HASH})|{_QUOTED}",
    "python": rf"(?P<comment>#[^\n]*|^[ \t]*{_TRIPLE})|{_TRIPLE}|{_QUOTED}",
    "php": rf"(?P<comment>{_SLASHES}|{_HASH})|{_QUOTED}",
    "dashes": rf"(?P<comment>--\[\[.*?(?:\]\]|\Z)|--[^\n]*)|{_QUOTED}",
    "semicolon": rf"(?P<comment>;[^\n]*)|{_QUOTED}",
    "notebook": r'(?P<comment>^[ \t]*"[^\n#]*+#[^\n]*)',
}
_STYLES = {
    "hash": "rb sh bash zsh fish pl r jl ex exs nim cr gd ps1 tf cmake nix",
    "python": "py pyw pyi",
    "php": "php",
    "dashes": "lua sql hs elm",
    "semicolon": "asm s clj cljs lisp el scm rkt",
    "notebook": "ipynb",
}
_STYLE_OF = {suffix: style for style, suffixes in _STYLES.items() for suffix in suffixes.split()}
_LONGEST_TEXT = 160


def find_todos(project: Project) -> Iterator[HealthFacts.Todo]:
    """Each comment line of the own code that has a marker as a whole word."""
    for file in project.own_files:
        text = project.read(file.path) or ""
        if not any(hint in text for hint in _HINTS):
            continue
        for line, words in _reminders(text, comment_pattern(file.path, text)):
            yield HealthFacts.Todo(citation=project.cite(file.path, line), text=words)


def comment_pattern(path: str, text: str) -> re.Pattern[str]:
    """Matches each string and each comment, which is in the group `comment`."""
    suffix = path.rpartition(".")[2].lower()
    is_script = text.startswith("#!") and "node" not in text.partition("\n")[0]
    style = _STYLE_OF.get(suffix, "hash" if is_script else "slashes")
    return re.compile(_COMMENTS[style], re.DOTALL | re.MULTILINE)


def _reminders(text: str, comments: re.Pattern[str]) -> Iterator[tuple[int, str]]:
    line, counted, line_end = 1, 0, -1
    for token in comments.finditer(text):
        if token["comment"] is None:
            continue
        for found in _MARKER.finditer(text, *token.span()):
            start = found.start()
            if start > line_end and _is_reminder(text, found):
                line += text.count("\n", counted, start)
                words = text[start : min(token.end(), start + _LONGEST_TEXT)].partition("\n")[0]
                counted, line_end = start, start + len(words)
                yield line, words.rstrip(' \t*/->",').removesuffix("\\n")


def _is_reminder(text: str, found: re.Match[str]) -> bool:
    """In lower case, and for XXX and HACK, only a marker that opens the comment counts."""
    before = text[max(0, found.start() - 8) : found.start()]
    after = text[found.end() : found.end() + 3]
    if before[-1:].isalnum() or before.endswith("_") or re.match(r"\.\w", after):
        return False
    if found[0] in ("TODO", "FIXME"):
        return True
    opens_comment = before.rstrip(" @").endswith(("#", "//", "*", "--", ";"))
    return opens_comment and (found[0].isupper() or after.startswith(":"))
