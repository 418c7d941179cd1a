"""Reminders that the owner left in comments."""

import re
from collections.abc import Iterator

from graveyard.api import HealthFacts, Project

_MARKER = re.compile(r"(?:(?i:to-?do|fixme)|TO DO|HACK|XXX)\b")
_HINTS = ("todo", "to-do", "to do", "fixme", "hack", "xxx")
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
    "percent": rf"(?P<comment>(?<!\\)%[^\n]*)|{_QUOTED}",
    "brackets": rf"(?P<comment>\(\*(?!\)).*?(?:\*\)|\Z)|//[^\n]*)|{_QUOTED}",
    "apostrophe": r"""(?P<comment>'[^\n]*)|"[^"\n]*+\"""",
    "notebook": r'(?P<comment>^[ \t]*"[^\n#]*+#[^\n]*)',
}
_STYLES = {
    "hash": "rb sh bash zsh fish pl r jl ex exs nim cr gd ps1 tf cmake nix",
    "python": "py pyw pyi",
    "php": "php",
    "dashes": "lua sql hs elm",
    "semicolon": "asm s clj cljs lisp el scm rkt ahk",
    "percent": "erl hrl sty",
    "brackets": "ml mli fs fsx pas",
    "apostrophe": "vb vbs bas",
    "notebook": "ipynb",
}
_STYLE_OF = {suffix: style for style, suffixes in _STYLES.items() for suffix in suffixes.split()}
_LONGEST_TEXT = 160
_LEFT_BY_A_TOOL = re.compile(
    r"(?i)^todo\W+auto-?generated|change this template|\b(?:add|put) your .*\b(?:code|logic) here"
)


def find_todos(project: Project) -> Iterator[HealthFacts.Todo]:
    """Each comment line of the own code that has a marker as a whole word."""
    for file in project.own_files:
        text = project.read(file.path) or ""
        if not any(map(text.lower().__contains__, _HINTS)):
            continue
        for line, words in _reminders(file.path, text):
            if not _LEFT_BY_A_TOOL.search(words):
                yield HealthFacts.Todo(citation=project.cite(file.path, line), text=words)


def comment_pattern(path: str, text: str) -> re.Pattern[str]:
    """Matches each string and each comment, which is in the group `comment`."""
    suffix = path.rpartition(".")[2].lower()
    is_script = text.startswith("#!") and "node" not in text.partition("\n")[0]
    style = _STYLE_OF.get(suffix, "hash" if is_script else "slashes")
    return re.compile(_COMMENTS[style], re.DOTALL | re.MULTILINE)


def _reminders(path: str, text: str) -> Iterator[tuple[int, str]]:
    comments = [each for each in comment_pattern(path, text).finditer(text) if each["comment"]]
    # In the code of a to-do list, the word is the name of a thing.
    in_comments = sum(each[0].lower().count("todo") for each in comments)
    is_a_name = (path + text).lower().count("todo") > in_comments
    line, counted, line_end = 1, 0, -1
    for token in comments:
        for found in _MARKER.finditer(text, *token.span()):
            start = found.start()
            if start > line_end and _is_reminder(text, found, is_a_name=is_a_name):
                line += text.count("\n", counted, start)
                words = text[start : min(token.end(), start + _LONGEST_TEXT)].partition("\n")[0]
                counted, line_end = start, start + len(words)
                yield line, words.rstrip(' \t*/->",').removesuffix("\\n")


def _is_reminder(text: str, found: re.Match[str], *, is_a_name: bool) -> bool:
    """But for TODO and FIXME in capitals, only a marker that opens the comment counts."""
    before = text[max(0, found.start() - 8) : found.start()]
    after = text[found.end() : found.end() + 3]
    if before[-1:].isalnum() or before.endswith("_") or re.match(r"\.\w", after):
        return False
    if found[0] in ("TODO", "FIXME"):
        return True
    opens_comment = before.rstrip(" \t@").endswith(("#", "//", "*", "--", ";", "%", "'"))
    is_a_word = is_a_name or ("-" in found[0] and after.strip())
    return opens_comment and (found[0].isupper() or after.startswith(":") or not is_a_word)
